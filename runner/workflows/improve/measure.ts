import { field, tryParseJson } from "../../../shared/json.ts";
import type { Worktree } from "../../extensions/sub-agents/worktree.ts";
import type { Agent } from "../../loop/agent.ts";
import { act } from "../../loop/perform.ts";
import { shorten } from "../../tools/clip.ts";
import { Blocked, type CheckRun, runCheck } from "../../verify/check-run.ts";
import { runCommands, type Site } from "./site.ts";

export interface Measurement {
  runs: CheckRun[];
  /** A string says why the command gave none. */
  score?: number | string;
}

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

/** Runs the checks and the score's command in a copy that no model has had. */
export function measure(site: Site, copy: Worktree, checks: readonly string[]): Promise<Measurement> {
  const { score, checks: typed } = site.terms;
  return runCommands(site, { task: "Run the checks of an improve cycle", copy }, async (agent) => {
    const runs: CheckRun[] = [];
    for (const command of checks) runs.push(await tryCheck(agent, command, typed.length > 0));
    return { runs, score: score && scoreIn(await tryCheck(agent, score.command, score.isTyped)) };
  });
}

/** The last line is a number, or a JSON object with one as its `score`. */
export function scoreIn({ command, status, output }: CheckRun): number | string {
  const last = output.trim().split("\n").at(-1)?.trim() ?? "";
  if (status !== "passed") return `${command} ${status}: ${shorten(last, 200)}`;
  const score = NUMBER.test(last) ? Number(last) : field(tryParseJson(last), "score");
  if (typeof score === "number" && Number.isFinite(score)) return score;
  return `The last line of ${command} is not a number: ${shorten(last, 200)}`;
}

async function tryCheck(agent: Agent, command: string, isNamed: boolean): Promise<CheckRun> {
  const root = agent.journal.state.start.workspace;
  try {
    return await runCheck((proposal) => act(agent, proposal), { command, isNamed, root });
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return { command, status: "was not allowed", output: error.message };
  }
}
