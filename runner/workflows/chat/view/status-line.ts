import { type Component, visibleWidth } from "@earendil-works/pi-tui";
import { formatUsd } from "../../../../shared/money.ts";
import { gauge } from "../../../context/compaction/gauge.ts";
import type { RunState } from "../../../journal/state.ts";
import type { Observation } from "../../../loop/agent.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import type { Inbox } from "../inbox.ts";
import { type Phase, phaseAfter } from "../phase.ts";
import type { Session } from "../session.ts";
import { fit } from "./block.ts";
import type { Screen } from "./screen.ts";
import { dim, paint } from "./theme.ts";

const SPINNER = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"];
const FRAME_MS = 120;

/** Under the editor: what waits to be sent, then the phase, the model, the context and the money. */
export class StatusLine implements Component {
  isBusy = false;
  hint: string | undefined;
  readonly #session: Session;
  readonly #inbox: Inbox;
  readonly #screen: Screen;
  /** A command that is no turn has none. */
  #phase: Phase | undefined;
  #measured: { state: RunState; tokens: number } | undefined;

  constructor(session: Session, inbox: Inbox, screen: Screen) {
    this.#session = session;
    this.#inbox = inbox;
    this.#screen = screen;
  }

  observe(observation: Observation): void {
    this.#phase = phaseAfter(this.#phase, observation);
  }

  async busyWith(work: () => Promise<void>): Promise<void> {
    const spinning = setInterval(() => this.#screen.redraw(), FRAME_MS);
    this.isBusy = true;
    try {
      await work();
    } finally {
      clearInterval(spinning);
      this.isBusy = false;
      this.#phase = undefined;
      this.#screen.redraw();
    }
  }

  render(width: number): string[] {
    const { settings, costUsd, leftUsd, edits, isPlanning } = this.#session;
    const parts = [
      this.#activity(),
      isPlanning && paint("magenta", "plan (read-only)"),
      !this.isBusy && edits !== "none" && paint(edits === "verified" ? "green" : "yellow", `edits ${edits}`),
      dim(safeLine(settings.model)),
      dim(`context ${Math.ceil((100 * this.#tokens()) / settings.window)}%`),
      dim(formatUsd(costUsd)),
      leftUsd !== undefined && dim(`${formatUsd(leftUsd)} left`),
      this.hint ?? (this.isBusy && dim(this.#screen.questions.isChoosing ? "Esc backs out" : "Esc stops")),
    ].filter((part) => part !== false);
    const waiting = this.#inbox.waiting.map((text) => dim(`next: ${safeLine(text, width)}`));
    return [...waiting, ...packed(parts, width)].map((line) => fit(line, width));
  }

  invalidate(): void {
    this.#measured = undefined;
  }

  #activity(): string {
    if (!this.isBusy) return dim("ready");
    if (this.#screen.questions.isAsking) return paint("yellow", "waiting for you");
    const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
    return paint(
      "cyan",
      `${frame} ${this.#session.stint.signal.aborted ? "stopping" : (this.#phase ?? "working")}`,
    );
  }

  /** Measuring reads the whole history, which is too much for every frame. */
  #tokens(): number {
    const { state } = this.#session;
    if (state === undefined) return 0;
    if (this.#measured?.state !== state) this.#measured = { state, tokens: gauge(state).size };
    return this.#measured.tokens;
  }
}

/** A narrow window gets more rows, and loses nothing. */
function packed(parts: string[], width: number): string[] {
  return parts.reduce<string[]>((rows, part) => {
    const joined = `${rows.at(-1)}${dim(" · ")}${part}`;
    return rows.length > 0 && visibleWidth(joined) <= width ? rows.with(-1, joined) : rows.concat(part);
  }, []);
}
