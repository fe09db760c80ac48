import {
  type AutocompleteProvider,
  type Component,
  Container,
  Editor,
  ProcessTerminal,
  setCapabilities,
  TUI,
} from "@earendil-works/pi-tui";
import { safeText } from "../../../terminal/safe-text.ts";
import { type Block, fit } from "./block.ts";
import { Questions } from "./questions.ts";
import { EDITOR_THEME } from "./theme.ts";
import { Transcript } from "./transcript.ts";

interface Controls {
  status: Component;
  history: string[];
  completion: AutocompleteProvider;
  onSubmit(text: string): void;
  onHangUp(): void;
}

/** The transcript, and under it the editor or a question. */
export class Screen extends Transcript {
  readonly #tui = new TUI(new ProcessTerminal());
  readonly editor = new Editor(this.#tui, EDITOR_THEME, { autocompleteMaxVisible: 8 });
  readonly questions = new Questions((control) => {
    this.#tui.setFocus(control ?? this.editor);
    this.redraw();
  });
  readonly #pinned = new Container();
  #status: Component | undefined;

  start({ status, history, completion, onSubmit, onHangUp }: Controls): void {
    const { editor } = this;
    // A link shows where it leads, and no text is ever taken for an image.
    setCapabilities({ images: null, hyperlinks: false, trueColor: false });
    for (const text of history) editor.addToHistory(safeText(text));
    editor.setAutocompleteProvider(completion);
    editor.onSubmit = (text) => {
      editor.addToHistory(text);
      if (text !== "") onSubmit(text);
    };
    this.#status = status;
    this.#tui.addChild(this.blocks);
    this.#tui.addChild(this.#pinned);
    this.#tui.addChild({
      render: (width) => this.#controlLines(width),
      invalidate: () => editor.invalidate(),
    });
    this.#tui.setFocus(editor);
    process.stdin.on("end", onHangUp).on("error", onHangUp);
    // A crash must leave the terminal as it was found, too.
    process.once("exit", () => {
      this.#tui.terminal.showCursor();
      this.#tui.terminal.stop();
    });
    this.#tui.start();
  }

  /** Leaves the transcript on the screen, without the editor. */
  async stop(): Promise<void> {
    if (this.#status === undefined) return;
    this.#status = undefined;
    this.redraw();
    // Also gives the last frame its time, and keeps a late key's release out of the shell.
    await this.#tui.terminal.drainInput();
    this.#tui.stop();
  }

  /** `handle` says whether the key was its own. */
  onKey(handle: (key: string) => boolean): void {
    this.#tui.addInputListener((key) => {
      this.questions.noteKey();
      this.redraw();
      return { consume: handle(key) };
    });
  }

  redraw(): void {
    if (this.#tui.children.length > 0) this.#tui.requestRender();
  }

  /** Puts messages that were not sent back into the editor. */
  giveBack(texts: string[]): void {
    if (texts.length > 0) this.editor.setText([...texts, this.editor.getExpandedText()].join("\n").trim());
  }

  /** Keeps a block right above the editor while `work` lasts. It then joins the transcript. */
  async pinning(block: Block, work: () => Promise<void>): Promise<void> {
    this.#pinned.addChild(block);
    this.redraw();
    try {
      await work();
    } finally {
      this.#pinned.removeChild(block);
      this.add(block);
    }
  }

  #controlLines(width: number): string[] {
    if (this.#status === undefined) return [];
    const parts = this.questions.parts ?? [this.editor];
    return ["", ...[...parts, this.#status].flatMap((part) => part.render(width))].map((line) =>
      fit(line, width),
    );
  }
}
