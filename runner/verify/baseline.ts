import { bash } from "../../shared/capabilities.ts";
import { field } from "../../shared/json.ts";
import { shellQuote } from "../config/hints.ts";
import type { Journal } from "../journal/journal.ts";
import { firstSnapshotId } from "../journal/spans.ts";
import type { Baseline } from "../journal/verification.ts";
import type { Tool } from "../loop/tool.ts";
import { type CheckRun, readCheck, runCheck } from "./check-run.ts";
import { withCopy } from "./copy.ts";
import type { Examiner } from "./examine.ts";
import type { Bench, Work } from "./work.ts";

/** Makes the shell note how a check does when it happens to be run before anything has changed. */
export function notingBaselines(tool: Tool, journal: Journal, bench: Bench): Tool {
  if (tool.name !== bash.name) return tool;
  return {
    ...tool,
    async run(args, context) {
      const { settings, verifier, startedAfresh } = journal.state;
      const command = String(field(args, "command"))
        .replace(/ 2>&1\s*$/, "")
        .trim();
      const isMissing = settings.checks.includes(command) && !verifier.baselines.has(command);
      const isWanted = isMissing && !startedAfresh && context.lifts === "nothing";
      const work = isWanted ? await bench.changes() : undefined;
      const result = await tool.run(args, context);
      const hasEnded = result.details?.kind === "command" && result.details.exit_code !== null;
      if (work?.changes.length === 0 && work.omitted === undefined && hasEnded) {
        const baseline = asBaseline(
          readCheck(result, { command, isNamed: false, root: context.workspace }),
          false,
        );
        if (baseline) journal.append({ type: "baseline_taken", baseline });
      }
      return result;
    },
  };
}

/** How checks do on the tree that the run began with. Each is run once at most, and is left out if it cannot be. */
export class Baselines {
  readonly #examiner: Examiner;
  readonly #known: Map<string, Baseline>;

  constructor(examiner: Examiner) {
    this.#examiner = examiner;
    this.#known = new Map(examiner.state.verifier.baselines);
  }

  known(command: string): Baseline | undefined {
    return this.#known.get(command);
  }

  async take(command: string, work: Work): Promise<Baseline | undefined> {
    const { state, record } = this.#examiner;
    // Tests that fail for want of what snapshots left out, or by the run's earlier work, would be taken for old failures.
    if (this.#known.has(command) || work.omitted !== undefined || state.startedAfresh)
      return this.known(command);
    const baseline = asBaseline(await runOnCopy(this.#examiner, firstSnapshotId(state), command), true);
    if (baseline === undefined) return undefined;
    this.#known.set(command, baseline);
    record({ type: "baseline_taken", baseline });
    return baseline;
  }
}

export function runOnCopy(
  { state, bench, act }: Examiner,
  snapshot: string,
  command: string,
): Promise<CheckRun> {
  return withCopy(bench, { snapshot, workspace: state.start.workspace }, (root) =>
    runCheck(act, { command, isNamed: false, root, line: `cd ${shellQuote(root)} && {\n${command}\n}` }),
  );
}

export function asBaseline({ command, status, tests }: CheckRun, on_copy: boolean): Baseline | undefined {
  if (status === "could not run" || status === "was not allowed") return undefined;
  return { command, passed: status !== "failed", tests, on_copy };
}
