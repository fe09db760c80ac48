import { readdirSync, readFileSync } from "node:fs";
import { systemCodeOf } from "../../../runner/config/errors.ts";

/** Resident megabytes. */
export interface Memory {
  /** The sum over a process and all its descendants. */
  tree: number;
  /** The largest one of them, by the kernel's own high-water mark. */
  largest: number;
}

const SAMPLE_MS = 5;

/** The peaks of the process that `work` names, until `work` ends. */
export async function watchMemory(work: (watch: (pid: number) => void) => Promise<unknown>): Promise<Memory> {
  const peak = { tree: 0, largest: 0 };
  let timer: NodeJS.Timeout | undefined;
  const sample = (pid: number): void => {
    const now = memoryOf(pid);
    peak.largest = Math.max(peak.largest, now.largest);
    peak.tree = Math.max(peak.tree, now.tree, now.largest);
  };
  await work((pid) => {
    timer = setInterval(sample, SAMPLE_MS, pid);
  }).finally(() => clearInterval(timer));
  return peak;
}

export function memoryOf(pid: number): Memory {
  const statuses = treeOf(String(pid)).map(({ status }) => status);
  const megabytes = (field: string): number[] =>
    statuses.map((status) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1] ?? 0) / 1024);
  return {
    tree: megabytes("VmRSS").reduce((sum, size) => sum + size, 0),
    largest: Math.max(0, ...megabytes("VmHWM")),
  };
}

/** A process and its descendants. A fork that has not yet become another program has its parent's pages, and is not counted. */
export function treeOf(pid: string, parentsCommand?: string): { pid: string; status: string }[] {
  const read = (file: string): string => readFileSync(`/proc/${pid}/${file}`, "latin1");
  try {
    const command = read("cmdline");
    const own = command === parentsCommand ? [] : [{ pid, status: read("status") }];
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => read(`task/${thread}/children`).match(/\d+/g) ?? [],
    );
    return [...own, ...children.flatMap((child) => treeOf(child, command))];
  } catch (error) {
    // It has just ended.
    if (systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ESRCH") return [];
    throw error;
  }
}
