import { existsSync } from "node:fs";
import { execa } from "execa";
import { installation } from "../../runner/config/installation.ts";
import { formatCount } from "../../shared/figures.ts";
import { type Comparison, compare } from "./comparison.ts";
import { readOptions } from "./options.ts";
import { printReport } from "./report.ts";
import { interleave, median, pick, type Samples } from "./rounds.ts";
import { type Agent, setUpPeers } from "./runner/agents.ts";
import { startGatehouse } from "./runner/gatehouse.ts";
import { memoryOf } from "./runner/memory.ts";
import { makeRepository } from "./runner/repositories.ts";
import { type Job, openStage, type Stage } from "./runner/stage.ts";
import { STEPS_A_LAP } from "./runner/task.ts";

const COUNTS = {
  rounds: [9, 1],
  /** For what takes many seconds a time. */
  "slow-rounds": [2, 1],
  steps: [50, 5],
  "long-steps": [1000, 10],
  files: [100_000, 50],
} satisfies Record<string, [number, number]>;

const SMALL_FILES = 25;

interface Setting {
  stage: Stage;
  gatehouse: Agent;
  /** The small repository. */
  workspace: string;
  count(name: keyof typeof COUNTS): number;
}

/** What the runner costs in time and memory, beside other agents. The model is scripted, and answers at once. */
export async function run(args: string[]): Promise<void> {
  const { count, json } = readOptions(args, COUNTS);
  const stage = await openStage();
  const gatehouse = await startGatehouse(stage.baseUrl);
  try {
    const { peers, agents } = setUpPeers(stage.baseUrl);
    const setting = { stage, gatehouse, workspace: makeRepository(SMALL_FILES), count };
    const comparisons = [
      ...(await againstPeers(setting, agents)),
      ...(await againstNode(setting)),
      await lateAgainstEarly(setting),
      ...(await largeAgainstSmall(setting)),
    ];
    const notes = [
      await gatehouse.checkLedger(),
      `Every agent's files and tool results were checked. Node ${process.versions.node}.`,
      `The gateway is not in the memory figures. It ended at ${memoryOf(gatehouse.gatewayPid).tree.toFixed(0)} MB.`,
    ];
    printReport({ benchmark: "runner", comparisons, peers, notes }, { json });
  } finally {
    await Promise.all([gatehouse.stop(), stage.close()]);
  }
}

async function againstPeers(setting: Setting, peers: Agent[]): Promise<Comparison[]> {
  const named = (name: string): Agent[] => peers.filter((peer) => peer.name === name);
  const targets = { start: { atMost: 0.5 }, whole: { atMost: 1 }, memory: { atMost: 0.8 } };
  const { count } = setting;
  const rows = await againstPeer(setting, named("pi"), { against: "pi", rounds: count("rounds"), targets });
  if (named("opencode").length === 0) return rows;
  const slowly = { against: "opencode", rounds: count("slow-rounds"), targets: {} };
  return [...rows, ...(await againstPeer(setting, named("opencode"), slowly))];
}

async function againstPeer(
  { stage, gatehouse, workspace, count }: Setting,
  peer: Agent[],
  { against, rounds, targets },
): Promise<Comparison[]> {
  const steps = count("steps");
  const agents = [gatehouse, ...peer];
  const inTurns = <Figure>(times: number, measure: (job: Job) => Promise<Figure>) =>
    interleave(
      times,
      Object.fromEntries(agents.map((agent) => [agent.name, () => measure({ agent, workspace, steps })])),
    );
  const row = (measure: string, unit: string, samples: Samples, target?): Comparison =>
    compare({ measure, unit, samples, against, target });

  // Each fills its caches first.
  await inTurns(1, (job) => stage.time({ ...job, steps: STEPS_A_LAP }));
  const timings = await inTurns(rounds, stage.time);
  const rows = [
    row(
      "launch to first request",
      "ms",
      pick(timings, (timing) => timing.firstRequest),
      targets.start,
    ),
    row(
      `${steps}-step task, whole`,
      "ms",
      pick(timings, (timing) => timing.whole),
      targets.whole,
    ),
  ];
  if (!existsSync("/proc/self/status")) return rows;
  const peaks = await inTurns(Math.ceil(rounds / 3), stage.weigh);
  return [
    ...rows,
    row(
      "peak memory, process tree",
      "MB",
      pick(peaks, (peak) => peak.tree),
      targets.memory,
    ),
    row(
      "peak memory, largest process",
      "MB",
      pick(peaks, (peak) => peak.largest),
    ),
  ];
}

async function againstNode({ count }: Setting): Promise<Comparison[]> {
  const timed =
    (...args: string[]) =>
    async (): Promise<number> =>
      (await execa(process.execPath, args)).durationMs;
  const against = "node -e 0";
  const flags = ["--version", "--help"];
  const contenders = Object.fromEntries(flags.map((flag) => [flag, timed(installation.command, flag)]));
  await contenders["--help"]();
  const samples = await interleave(count("rounds"), { ...contenders, [against]: timed("-e", "0") });
  return flags.map((flag) =>
    compare({ measure: flag, unit: "ms", samples, subject: flag, against, target: { atMost: 2 } }),
  );
}

/** Each figure is the mean of a lap's steps, in the median lap of the twentieth of the run that leads up to it. */
async function lateAgainstEarly({ stage, gatehouse, workspace, count }: Setting): Promise<Comparison> {
  const steps = count("long-steps");
  const early = Math.max(STEPS_A_LAP, Math.round(steps / 10));
  const upTo = (end: number, times: number[]): number => {
    const laps = Array.from({ length: Math.ceil(steps / 20 / STEPS_A_LAP) }, (_, back) =>
      times.slice(end - (back + 1) * STEPS_A_LAP, end - back * STEPS_A_LAP),
    );
    return median(laps.map((lap) => lap.reduce((sum, time) => sum + time) / lap.length));
  };
  const { runs } = await interleave(count("slow-rounds"), {
    runs: () => stage.time({ agent: gatehouse, workspace, steps }),
  });
  const against = `step ${formatCount(early)}`;
  const samples = {
    Gatehouse: runs.map((timing) => upTo(steps, timing.steps)),
    [against]: runs.map((timing) => upTo(early, timing.steps)),
  };
  return compare({
    measure: `step ${formatCount(steps)}`,
    unit: "ms",
    samples,
    against,
    target: { atMost: 1.5 },
  });
}

async function largeAgainstSmall({ stage, gatehouse, workspace, count }: Setting): Promise<Comparison[]> {
  const startIn = (folder: string) => async (): Promise<number> =>
    (await stage.time({ agent: gatehouse, workspace: folder, steps: 0 })).firstRequest;
  const against = `${SMALL_FILES} files`;
  const measure = `start in ${formatCount(count("files"))} files`;
  const large = startIn(makeRepository(count("files")));
  const first = await interleave(1, { Gatehouse: large, [against]: startIn(makeRepository(SMALL_FILES)) });
  const samples = await interleave(count("rounds"), { Gatehouse: large, [against]: startIn(workspace) });
  return [
    compare({ measure, unit: "ms", samples, against, target: { atMost: 2 } }),
    compare({ measure: `${measure}, first ever`, unit: "ms", samples: first, against }),
  ];
}
