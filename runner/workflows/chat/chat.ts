import { messageOf } from "../../config/errors.ts";
import { readBuild } from "../../config/installation.ts";
import { stopSignal } from "../../config/stop-signals.ts";
import type { RunState } from "../../journal/state.ts";
import { pinningEachCall } from "./approvals.ts";
import type { Chat } from "./commands/command.ts";
import { findCommand, loadCommands } from "./commands/table.ts";
import { completion } from "./completion.ts";
import { addToHistory, readHistory } from "./history.ts";
import { Inbox } from "./inbox.ts";
import { bindKeys } from "./keys.ts";
import { withMentions } from "./mentions.ts";
import { readMessage } from "./message.ts";
import { Session, type SessionOptions } from "./session.ts";
import { runShellCommand } from "./shell-command.ts";
import { steering } from "./steering.ts";
import { replay } from "./view/replay.ts";
import type { Screen } from "./view/screen.ts";
import { StatusLine } from "./view/status-line.ts";
import { paint } from "./view/theme.ts";
import { TurnView } from "./view/turn-view.ts";

export interface ChatOptions extends Omit<SessionOptions, "observe" | "takeSteering" | "onTurnEnd"> {
  /** The run to go on with. */
  earlier: RunState | undefined;
}

/** Chats until the user leaves. Gives the id of the run that was open then. */
export async function holdChat(
  screen: Screen,
  { earlier, ...options }: ChatOptions,
): Promise<string | undefined> {
  const { workspace, home } = options;
  const [inbox, view] = [new Inbox(), new TurnView(screen)];
  const session: Session = new Session({
    ...options,
    approver: pinningEachCall(options.approver, screen),
    takeSteering: (agent) => steering(inbox, agent, chat),
    observe(observation) {
      status.observe(observation);
      if (observation.type === "run_resumed") view.expect(session.state?.unanswered ?? []);
      view.show(observation);
    },
    onTurnEnd: (receipt) => view.showEnding(receipt, session),
  });
  const status = new StatusLine(session, inbox, screen);
  const leave = (): void => {
    inbox.close();
    screen.questions.endChoices();
    session.interrupt();
  };

  screen.print(
    `${paint("bold", "Gatehouse")} ${readBuild().version} ${paint("dim", "· /help for commands and keys")}`,
  );
  const commands = loadCommands({ workspace, home, notify: (text) => screen.say(text) });
  const chat: Chat = { session, screen, commands, leave };
  try {
    if (earlier) replay(await session.resume(earlier), screen);
    await Promise.all([session.readToken(), session.surveyEdits()]);
    bindKeys(chat, status, inbox);
    stopSignal().addEventListener("abort", leave);
    screen.start({
      status,
      history: readHistory(options),
      completion: completion(commands, workspace),
      onSubmit: (text) => inbox.add(text),
      onHangUp: leave,
    });
    for (let text = await inbox.next(); text !== undefined; text = await inbox.next())
      await status.busyWith(() => attendTo(text, chat));
    return session.state?.turns.length ? session.state.start.run_id : undefined;
  } finally {
    await screen.stop();
    await session.close();
  }
}

/** Whatever goes wrong with one message, the conversation is kept. */
async function attendTo(text: string, chat: Chat): Promise<void> {
  const { session, screen } = chat;
  const report = (error: unknown): void =>
    session.stint.signal.aborted ? screen.note("Stopped.") : screen.warn(messageOf(error));
  session.beginMessage();
  screen.echo(text);
  const before = session.state;
  await obey(text, chat).catch(report);
  if (session.state === before) return;
  await session.surveyEdits().catch(report);
  if (!session.stint.signal.aborted) await session.readToken().catch(report);
}

async function obey(text: string, chat: Chat): Promise<unknown> {
  const { session, commands } = chat;
  const message = readMessage(text);
  addToHistory(session.options, text);
  switch (message.kind) {
    case "command":
      return findCommand(message.name, commands).run(message.argument, chat);
    case "shell":
      return runShellCommand(message.command, chat);
    case "request":
      return session.work({ request: await withMentions(message.text, session) });
  }
}
