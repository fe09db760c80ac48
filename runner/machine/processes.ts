import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "../config/errors.ts";

/** A pid with its start time. Unlike a bare pid it never comes to mean another process. Fit for a file name. */
export type ProcessMark = string;

export const POLL_MS = 25;

/** Undefined if there is no such process, or it has ended and only waits to be reaped. */
export function markOf(pid: number): ProcessMark | undefined {
  const start = process.platform === "linux" ? startFromProc(pid) : startFromPs(pid);
  return start && `${pid}-${start}`;
}

export function ownMark(): ProcessMark {
  const mark = markOf(process.pid);
  if (mark === undefined) throw new Error("Cannot read this process's start time from /proc or ps.");
  return mark;
}

export function pidOf(mark: ProcessMark): number {
  return Number.parseInt(mark, 10);
}

export function isAlive(mark: ProcessMark): boolean {
  return pidOf(mark) > 0 && markOf(pidOf(mark)) === mark;
}

/** Asks a process to end, insists after `graceMs`, and returns when it has gone. */
export async function endProcess(mark: ProcessMark, graceMs: number): Promise<void> {
  const deadline = Date.now() + graceMs;
  signal(mark, "SIGTERM");
  while (isAlive(mark)) {
    if (Date.now() >= deadline) signal(mark, "SIGKILL");
    await sleep(POLL_MS);
  }
}

/** The names in a folder that has one empty file for each process. */
export function marksIn(folder: string): ProcessMark[] {
  return unlessGone(() => readdirSync(folder)) ?? [];
}

/** Like `marksIn`, but removes those of processes that have ended. */
export function sweepMarks(folder: string): ProcessMark[] {
  const marks = marksIn(folder);
  const living = marks.filter(isAlive);
  for (const mark of marks) if (!living.includes(mark)) rmSync(join(folder, mark), { force: true });
  return living;
}

function signal(mark: ProcessMark, name: NodeJS.Signals): void {
  if (isAlive(mark)) unlessGone(() => process.kill(pidOf(mark), name));
}

function startFromProc(pid: number): string | undefined {
  const stat = unlessGone(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The program's name comes before these fields, and may hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!fields) return undefined;
  const [state, threads, ticks] = [fields[0], fields[17], fields[19]];
  // A killed process keeps its files and ports until its last thread has gone.
  if (state === "Z" && Number(threads) <= 1) return undefined;
  // Ticks count from boot, so they repeat after a restart.
  return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8)}.${ticks}`;
}

function startFromPs(pid: number): string | undefined {
  const { stdout, error } = spawnSync("/bin/ps", ["-o", "state=", "-o", "lstart=", "-p", String(pid)], {
    encoding: "utf8",
    env: { LC_ALL: "C", TZ: "UTC" },
  });
  if (error) throw error;
  const [state, ...start] = stdout.trim().split(/[\s:]+/);
  return !state || state.startsWith("Z") ? undefined : start.join(".");
}

function unlessGone<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}
