import { toNano, toUsd } from "../../../shared/money.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { changesOf, snapshotNow } from "../../agent/changes.ts";
import { OpenRun, type Work } from "../../agent/open-run.ts";
import type { Receipt } from "../../agent/receipt.ts";
import type { Stint } from "../../agent/stint.ts";
import type { RunSettings } from "../../journal/events.ts";
import type { RunState } from "../../journal/state.ts";
import type { Observation } from "../../loop/agent.ts";
import { dropCalls } from "../../loop/calls.ts";

export interface SessionOptions extends Omit<Stint, "signal" | "chat"> {
  autoCheck: boolean;
  /** An earlier run keeps the cost limit that it has, unless this replaces it. */
  maxCostFlag: number | undefined;
  /** Takes over while `/plan` is on. */
  planModel: string | undefined;
  findModel(id: string): Promise<Pick<RunSettings, "model" | "window" | "vision">>;
  /** The settings that an earlier run goes on with. */
  settingsFor(earlier: RunState): Promise<RunSettings>;
  /** Called when a turn of the model's is over. */
  onTurnEnd(receipt: Receipt): void;
}

/** The conversation, which is one run, and what the user has set for it. It draws nothing. */
export class Session {
  readonly options: SessionOptions;
  /** They hold from the next piece of work on. */
  settings: RunSettings;
  autoCheck: boolean;
  /** There is none until something needs it, so that quitting at once leaves nothing. */
  run: OpenRun | undefined;
  /** Whether the run's edits have passed the checks as they now stand. */
  edits: "none" | "unverified" | "verified" = "none";
  /** The most that the run may cost, as far as is known. */
  maxCostUsd: number | undefined;
  #stop = new AbortController();
  /** The latest snapshot, and the last that passed the checks. */
  #trees: { now?: string; verified?: string } = {};
  /** What the gateway has charged beyond the journal's replies, as for sub-agents. */
  #otherCostUsd = 0;
  #token: { status: TokenStatus; atCostUsd: number } | undefined;

  constructor(options: SessionOptions) {
    this.options = options;
    this.settings = options.settings;
    this.autoCheck = options.autoCheck;
    this.maxCostUsd = options.maxCostUsd;
  }

  /** The gateway, the folders, the settings and the approver. Its `signal` aborts on Esc or Ctrl-C. */
  get stint(): Stint {
    return {
      ...this.options,
      settings: this.settings,
      maxCostUsd: this.maxCostUsd,
      signal: this.#stop.signal,
      chat: { autoCheck: this.autoCheck && !this.isPlanning },
      observe: (observation) => this.#observe(observation),
    };
  }

  get state(): RunState | undefined {
    return this.run?.journal.state;
  }

  get isPlanning(): boolean {
    return this.settings.acts_as !== undefined;
  }

  /** Null once a model with no price has been used. */
  get costUsd(): number | null {
    const own = this.state ? this.state.costUsd : 0;
    return own === null ? null : toUsd(toNano(own + this.#otherCostUsd));
  }

  /** Of the token's budget or `--max-cost`, whichever runs out first. */
  get leftUsd(): number | undefined {
    const cost = this.costUsd ?? 0;
    const { status, atCostUsd = 0 } = this.#token ?? {};
    const ofToken = status?.budget_usd == null ? undefined : status.budget_usd - status.spent_usd + atCostUsd;
    const limits = [ofToken, this.maxCostUsd].filter((limit) => limit !== undefined);
    return limits.length > 0 ? Math.max(0, Math.min(...limits) - cost) : undefined;
  }

  /** Each message gets a signal of its own, so that stopping it spares the background commands of earlier ones. */
  beginMessage(): void {
    this.#stop = new AbortController();
  }

  interrupt(): void {
    this.#stop.abort();
  }

  async open(): Promise<OpenRun> {
    if (this.run) return this.run;
    const run = await OpenRun.start("", this.stint);
    this.run = run;
    this.settings = run.journal.state.settings;
    await run.work(this.stint, { job: async () => undefined });
    return run;
  }

  /** A turn (`request`) or a `job`, shown as it goes. */
  async work(work: Work): Promise<Receipt> {
    const run = await this.open();
    const receipt = await run.work(this.stint, work);
    if (receipt.cause === "interrupted") dropCalls(run.journal);
    this.#otherCostUsd = Math.max(0, (receipt.cost_usd ?? 0) - (run.journal.state.costUsd ?? 0));
    this.maxCostUsd = receipt.max_cost_usd ?? this.maxCostUsd;
    if (work.job) return receipt;
    if (receipt.outcome === "success") this.markVerified();
    this.options.onTurnEnd(receipt);
    return receipt;
  }

  async useModel(id: string): Promise<void> {
    this.settings = { ...this.settings, ...(await this.options.findModel(id)) };
  }

  markVerified(): void {
    this.#trees.verified = this.#trees.now;
  }

  /** The present conversation is let go only once the other has opened. */
  async resume(earlier: RunState): Promise<RunState> {
    const settings = await this.options.settingsFor(earlier);
    const run = await OpenRun.reopen(earlier.start.run_id, { ...this.stint, settings });
    await this.close();
    const { state } = run.journal;
    this.run = run;
    this.settings = settings;
    this.maxCostUsd = this.options.maxCostFlag;
    this.#trees = { verified: state.ending?.outcome === "success" ? state.spans.at(-1)?.to : undefined };
    return state;
  }

  async close(): Promise<void> {
    const { run } = this;
    this.run = undefined;
    this.edits = "none";
    this.maxCostUsd = this.options.maxCostUsd;
    this.#trees = {};
    this.#otherCostUsd = 0;
    this.#token = undefined;
    await run?.close();
  }

  async readToken(): Promise<TokenStatus> {
    const status = await this.options.api.send("GET /v1/me", TokenStatus, { signal: this.#stop.signal });
    this.#token = { status, atCostUsd: this.costUsd ?? 0 };
    return status;
  }

  /** Brings `edits` up to date. */
  async surveyEdits(): Promise<void> {
    if (!this.run) return;
    const { state } = this.run.journal;
    const { snapshots } = this.run.bench;
    const [first] = state.spans;
    if (!first || !(await snapshots.has([first.from]))) return;
    const { verified, now = (await snapshotNow(state, snapshots)).id } = this.#trees;
    const { changes } = await changesOf(state, snapshots, { id: now });
    const isChecked = verified !== undefined && (await snapshots.changes(verified, now)).length === 0;
    this.edits = changes.length === 0 ? "none" : isChecked ? "verified" : "unverified";
  }

  #observe(observation: Observation): void {
    if (observation.type === "run_ended") this.#trees.now = observation.snapshot;
    if (observation.type === "undone") this.#trees.now = observation.to;
    this.options.observe(observation);
  }
}
