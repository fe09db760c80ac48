import { isKeyRelease, matchesKey } from "@earendil-works/pi-tui";
import { CTRL_C_EXIT_CODE } from "../../config/stop-signals.ts";
import type { Chat } from "./commands/command.ts";
import type { Inbox } from "./inbox.ts";
import type { StatusLine } from "./view/status-line.ts";

/** The keys that are the chat's own. The rest are the editor's. */
export function bindKeys({ session, screen, leave }: Chat, status: StatusLine, inbox: Inbox): void {
  /** What the Ctrl-C just before this key offered to do on the next. */
  let offered: "leave" | "quit" | undefined;

  // Whoever stops a turn does not want the next to start by itself.
  const stop = (): void => {
    session.interrupt();
    screen.giveBack(inbox.waiting.splice(0));
  };

  const onCtrlC = (earlier: typeof offered): void => {
    if (status.isBusy && !session.stint.signal.aborted) stop();
    // In raw mode Ctrl-C sends no signal, so work that will not stop needs this way out.
    else if (status.isBusy && earlier === "quit") process.exit(CTRL_C_EXIT_CODE);
    else if (status.isBusy) offered = "quit";
    else if (screen.editor.getText() !== "") screen.editor.setText("");
    else if (earlier === "leave") leave();
    else offered = "leave";
  };

  const handle = (key: string, earlier: typeof offered): boolean => {
    if (matchesKey(key, "ctrl+c") && !screen.questions.isChoosing) onCtrlC(earlier);
    else if (matchesKey(key, "ctrl+d") && screen.editor.getText() === "") leave();
    else if (
      matchesKey(key, "escape") &&
      status.isBusy &&
      !screen.questions.isChoosing &&
      !screen.editor.isShowingAutocomplete()
    )
      stop();
    else return false;
    return true;
  };

  screen.onKey((key) => {
    if (isKeyRelease(key)) return true;
    const earlier = offered;
    offered = undefined;
    const isHandled = handle(key, earlier);
    status.hint = offered && `Ctrl-C again to ${offered}`;
    return isHandled;
  });
}
