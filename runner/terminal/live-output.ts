import { maskSecrets } from "../../shared/mask.ts";
import { safeLine } from "./safe-text.ts";
import type { Paint } from "./style.ts";

const MOST_LINES = 4;
const KEPT_CHARACTERS = 4000;
const REDRAW_MS = 100;
const DEFAULT_COLUMNS = 80;

/** With wrapping off a line takes one row, however wide its characters are, so the count of rows to erase is right. */
const [NO_WRAP, WRAP] = ["\x1b[?7l", "\x1b[?7h"];

/** The last few lines of a running command, redrawn in place under its call. Only a terminal gets them. */
export class LiveOutput {
  readonly #stream: NodeJS.WriteStream;
  readonly #paint: Paint;
  #recent = "";
  #rows = 0;
  #pause: NodeJS.Timeout | undefined;
  #isStale = false;

  constructor(stream: NodeJS.WriteStream, paint: Paint) {
    this.#stream = stream;
    this.#paint = paint;
  }

  get isShown(): boolean {
    return this.#stream.isTTY === true && process.env.TERM !== "dumb";
  }

  add(text: string): void {
    if (!this.isShown) return;
    this.#recent = (this.#recent + text).slice(-KEPT_CHARACTERS);
    this.#isStale = true;
    if (this.#pause === undefined) this.#drawAndPause();
  }

  /** Leaves the lines on the screen. Call it before anything else is written. */
  leave(): void {
    if (this.#isStale) this.#draw();
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#recent = "";
    this.#rows = 0;
  }

  #drawAndPause(): void {
    this.#pause = this.#isStale ? setTimeout(() => this.#drawAndPause(), REDRAW_MS).unref() : undefined;
    if (this.#isStale) this.#draw();
  }

  #draw(): void {
    const width = Math.max(10, (this.#stream.columns || DEFAULT_COLUMNS) - 5);
    const lines = maskSecrets(this.#recent)
      .split("\n")
      .filter((line) => line.trim() !== "")
      .slice(-MOST_LINES)
      .map((line) => `${this.#paint("dim", `  │ ${safeLine(line, width)}`)}\n`);
    const erase = this.#rows > 0 ? `\x1b[${this.#rows}F\x1b[J` : "";
    this.#stream.write(`${erase}${NO_WRAP}${lines.join("")}${WRAP}`);
    this.#rows = lines.length;
    this.#isStale = false;
  }
}
