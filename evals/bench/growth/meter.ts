import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { sum } from "../../../shared/sum.ts";
import { median } from "../rounds.ts";
import { treeOf } from "../runner/memory.ts";
import type { Work } from "./job.ts";

export interface Cost {
  cpuMs: number;
  /** How far resident memory rose above where it began. */
  addedMb: number;
}

/** Writing it to `clear_refs` has Linux start the peak of resident memory afresh. */
const RESET_PEAK = "5";

/** What some work costs a process and its descendants: the median CPU time of a round, and the peak of all rounds. */
export async function meter({ pid = process.pid, perform }: Work, rounds: number): Promise<Cost> {
  const pids = treeOf(String(pid)).map((each) => each.pid);
  for (const each of pids) writeFileSync(`/proc/${each}/clear_refs`, RESET_PEAK);
  const before = sum(pids.map(peakMb));
  const cpu: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = sum(pids.map(cpuMs));
    if (!(await perform())) throw new Error("The job gave the wrong result.");
    cpu.push(sum(pids.map(cpuMs)) - start);
  }
  return { cpuMs: median(cpu), addedMb: sum(pids.map(peakMb)) - before };
}

function cpuMs(pid: string): number {
  const threads = readdirSync(`/proc/${pid}/task`);
  return (
    sum(
      threads.map((thread) =>
        Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "latin1"), 10),
      ),
    ) / 1e6
  );
}

function peakMb(pid: string): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1]) / 1024;
}
