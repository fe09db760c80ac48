import { setImmediate as afterInput, setTimeout as sleep } from "node:timers/promises";
import { type Component, Input, SelectList } from "@earendil-works/pi-tui";
import { safeLine, safeText } from "../../../terminal/safe-text.ts";
import { type Block, lines, wrapped } from "./block.ts";
import { EDITOR_THEME, paint } from "./theme.ts";

/** Longer than the gap between two keys of someone who is typing. */
const QUIET_MS = 500;
const MOST_CHOICES_IN_VIEW = 10;

/** Asks the user, in the editor's place. A question and its choices may be anyone's text. */
export class Questions {
  readonly #focus: (control: Component | undefined) => void;
  #question: { heading: Block; control: Component } | undefined;
  #keys = 0;
  #isLeaving = false;

  /** `focus` gives the keys to a control, or with none back to the editor. */
  constructor(focus: (control: Component | undefined) => void) {
    this.#focus = focus;
  }

  get isAsking(): boolean {
    return this.#question !== undefined;
  }

  get isChoosing(): boolean {
    return this.#question?.control instanceof SelectList;
  }

  /** What to draw, while a question is open. */
  get parts(): Component[] | undefined {
    return this.#question && [this.#question.heading, this.#question.control];
  }

  noteKey(): void {
    this.#keys += 1;
  }

  /** Rejects when `signal` aborts. */
  async ask(question: string, signal: AbortSignal): Promise<string> {
    await this.#untilQuiet(signal);
    const input = new Input();
    return this.#put(question, input, (resolve, reject) => {
      input.onSubmit = resolve;
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    });
  }

  /** Gives nothing if the user backs out. */
  async choose<Choice extends { label: string }>(
    question: string,
    choices: Choice[],
  ): Promise<Choice | undefined> {
    await this.#untilQuiet();
    if (this.#isLeaving) return undefined;
    const items = choices.map(({ label }, index) => ({ value: `${index}`, label: safeLine(label) }));
    const list = new SelectList(items, MOST_CHOICES_IN_VIEW, EDITOR_THEME.selectList);
    return this.#put(question, list, (resolve) => {
      list.onSelect = ({ value }) => resolve(choices[Number(value)]);
      list.onCancel = () => resolve(undefined);
    });
  }

  /** The chat must end, so a choice that is open, or comes later, is backed out of. */
  endChoices(): void {
    this.#isLeaving = true;
    const control = this.#question?.control;
    if (control instanceof SelectList) control.onCancel?.();
  }

  /** A question waits until the user has stopped typing, so that no key meant for the editor answers it. */
  async #untilQuiet(signal?: AbortSignal): Promise<void> {
    for (let keys = -1; keys !== this.#keys; ) {
      keys = this.#keys;
      await sleep(QUIET_MS, undefined, { signal });
      await afterInput(undefined, { signal });
    }
  }

  async #put<Answer>(
    question: string,
    control: Component,
    listen: (resolve: (answer: Answer) => void, reject: (reason: unknown) => void) => void,
  ): Promise<Answer> {
    const heading = safeText(question).replace(/.+/g, (line) => paint("bold", line));
    this.#question = { heading: lines((width) => wrapped(heading, width)), control };
    this.#focus(control);
    try {
      return await new Promise(listen);
    } finally {
      this.#question = undefined;
      this.#focus(undefined);
    }
  }
}
