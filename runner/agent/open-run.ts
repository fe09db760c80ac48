import { type NewRun, OpenedRun } from "../../shared/wire/runs.ts";
import type { Extension } from "../extensions/extension.ts";
import type { Child } from "../extensions/sub-agents/spawn.ts";
import type { Ending, Request } from "../journal/events.ts";
import { Journal } from "../journal/journal.ts";
import { snapshotsOf } from "../journal/spans.ts";
import type { Agent, FirstSnapshot } from "../loop/agent.ts";
import { dropCalls } from "../loop/calls.ts";
import { endingForError, endingForFault, UNVERIFIED } from "../loop/endings.ts";
import { withChecksChosen } from "../verify/choose-checks.ts";
import { assemble, gatewayFor } from "./assemble.ts";
import { beginJournal } from "./begin-journal.ts";
import { openingFor } from "./changes.ts";
import { firstSnapshotOf } from "./first-snapshot.ts";
import { answeringQuestions } from "./questions.ts";
import { closeRun, type Receipt, unrecordedReceipt } from "./receipt.ts";
import type { Stint } from "./stint.ts";
import { stintOfChild } from "./sub-agent.ts";
import { shorterSystemMessage } from "./system-message.ts";
import { openWorkbench, type Workbench } from "./workbench.ts";

export interface Work {
  /** Starts a new turn. */
  request?: Request;
  /** In place of the loop, such as a command that the user typed. With no ending, the run's last one stands. */
  job?(agent: Agent): Promise<Ending | undefined>;
}

const SNAPSHOTS_GONE =
  "This run's snapshots have been pruned or damaged. It goes on with its whole conversation, but its diff, and what undo can take back, start from here.";

/** A run that this process has hold of. */
export class OpenRun {
  readonly journal: Journal;
  readonly bench: Workbench;
  readonly #firstSnapshot: FirstSnapshot;
  #isNew: boolean;

  /** With an empty task, it waits for its first turn. */
  static async start(task: string, given: Stint): Promise<OpenRun> {
    const stint = { ...given, settings: withChecksChosen(given.settings, given) };
    const bench = await openWorkbench(stint, spawn);
    try {
      return new OpenRun(await beginJournal(task, stint, bench), bench, { isNew: true });
    } catch (error) {
      await bench.close();
      throw error;
    }
  }

  static async reopen(runId: string, stint: Stint): Promise<OpenRun> {
    const journal = Journal.open(stint.home, runId, stint.observe);
    try {
      return new OpenRun(journal, await openWorkbench(stint, spawn, snapshotsOf(journal.state)), {
        isNew: false,
      });
    } catch (error) {
      journal.close();
      throw error;
    }
  }

  private constructor(journal: Journal, bench: Workbench, { isNew }: { isNew: boolean }) {
    this.journal = journal;
    this.bench = bench;
    this.#firstSnapshot = firstSnapshotOf(journal, bench.snapshots);
    this.#isNew = isNew;
  }

  /** One stint, to its receipt. A new run's first keeps the settings that it was started with. */
  async work(stint: Stint, { request, job }: Work = {}): Promise<Receipt> {
    const earlier = this.journal.state.ending;
    // Only the loop knows to wait for it.
    if (job || !this.#isNew) await this.#firstSnapshot.taken();
    if (!this.#isNew) await this.#resume(stint, { request, job });
    else if (request) throw new Error("A new run's first stint is for the task that it was started with.");
    this.#isNew = false;

    const agent = this.#assemble(stint);
    const ending = await attempt(agent, this.bench.extensions, job ?? answeringQuestions(stint));
    try {
      if (!stint.chat) await this.bench.settle();
      return await closeRun(agent, ending ?? earlier ?? UNVERIFIED, this.bench.snapshots);
    } catch (error) {
      const fault = endingForFault(error);
      if (fault === undefined) throw error;
      return unrecordedReceipt(this.journal.state, fault);
    }
  }

  /** For a run that was killed as it closed, so that all that is left is to say how it ended. */
  reclose(stint: Stint, ending: Ending): Promise<Receipt> {
    return closeRun(this.#assemble(stint), ending, this.bench.snapshots);
  }

  /** A child run that the gateway lets only read. While it is the setting `acts_as`, every call is made in it. */
  async openReadOnlyChild({ api, workspace }: Stint): Promise<string> {
    const bounds = { parent_id: this.journal.state.start.run_id, read_only: true };
    const body: NewRun = { workspace, ...this.bench.facts, ...bounds };
    return (await api.send("POST /v1/runs", OpenedRun, { body })).id;
  }

  close(): Promise<void> {
    return this.bench.close().finally(() => this.journal.close());
  }

  async #resume(stint: Stint, { request, job }: Work): Promise<void> {
    const { journal, bench } = this;
    const { starts_afresh, ...opening } = await openingFor(journal.state, bench.snapshots);
    if (starts_afresh) stint.observe({ type: "notice", text: SNAPSHOTS_GONE });
    const gateway = gatewayFor(stint, journal);
    // Were a job to reopen the run, the gateway would announce the last turn's ending again.
    const outcome = job ? undefined : null;
    await gateway.update({ ...bench.facts, max_cost_usd: stint.maxCostUsd, outcome });
    // First, since after a resume nothing shows that the user had stopped them.
    if (request && journal.state.ending?.cause === "interrupted") dropCalls(journal);
    const system = shorterSystemMessage(journal.state, stint, bench.extensions);
    journal.append({ type: "run_resumed", settings: stint.settings, ...opening, starts_afresh, system });
    if (request) journal.append({ type: "turn_started", ...request, ...opening });
  }

  #assemble(stint: Stint): Agent {
    return assemble(stint, { journal: this.journal, bench: this.bench, firstSnapshot: this.#firstSnapshot });
  }
}

/** Each extension has its say first, and may end the stint there or bring tools to it. */
async function attempt(
  agent: Agent,
  extensions: readonly Extension[],
  job: NonNullable<Work["job"]>,
): Promise<Ending | undefined> {
  try {
    for (const extension of extensions) {
      const ending = await extension.begin?.(agent);
      if (ending) return ending;
    }
    const found = extensions.flatMap((extension) => extension.foundTools?.() ?? []);
    return await job({ ...agent, tools: [...agent.tools, ...found] });
  } catch (error) {
    return endingForError(error, agent.signal);
  }
}

async function spawn(child: Child): Promise<Receipt> {
  const stint = await stintOfChild(child);
  const run = await OpenRun.start(child.task, stint);
  return run.work(stint).finally(() => run.close());
}
