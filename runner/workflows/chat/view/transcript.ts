import { Container } from "@earendil-works/pi-tui";
import { safeText } from "../../../terminal/safe-text.ts";
import { type Block, lines, markdownLines, wrapped } from "./block.ts";
import { paintDiffLine } from "./diff.ts";
import { dim, paint } from "./theme.ts";

/** What the chat has said so far. All but `print` and `add` take anyone's text. */
export abstract class Transcript {
  protected readonly blocks = new Container();
  #lastListed: Block | undefined;

  abstract redraw(): void;

  add(block: Block): Block {
    this.blocks.addChild(block);
    this.redraw();
    return block;
  }

  /** Like `add`, for what stands close together, with a gap only above the first. */
  addToList(block: Block): Block {
    if (this.blocks.children.at(-1) !== this.#lastListed) this.add(lines(() => [""]));
    this.#lastListed = block;
    return this.add(block);
  }

  /** `text` is ours, or already made safe. `indent` is for what runs over a line. */
  print(text: string, indent?: number): void {
    this.add(lines((width) => ["", ...wrapped(text, width, indent)]));
  }

  say(text: string): void {
    this.print(safeText(text));
  }

  note(text: string): void {
    this.print(safeText(text).replace(/.+/g, dim));
  }

  warn(text: string): void {
    this.print(safeText(text).replace(/.+/g, (line) => paint("red", line)));
  }

  sayMarkdown(text: string): void {
    this.add(lines((width) => ["", ...markdownLines(text, width)]));
  }

  /** A unified diff. */
  sayDiff(diff: string): void {
    this.print(diff.trimEnd().split("\n").map(paintDiffLine).join("\n"));
  }

  /** What the user sent. */
  echo(text: string): void {
    this.print(
      safeText(text).replace(/^.*$/gm, (line) => `${paint("cyan", "›")} ${paint("bold", line)}`),
      2,
    );
  }
}
