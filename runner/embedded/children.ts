import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { endProcess, markOf, marksIn } from "../machine/processes.ts";

const NOTES = "processes";

/**
 * Sees to it that a child which was just spawned does not outlive this process, even after SIGKILL.
 * A watchdog kills it when our end of a pipe closes, and should that be killed too, a note in `folder`
 * lets `endOrphans` do it. Settles when the child has gone.
 */
export function adopt(folder: string, child: ChildProcess): Promise<void> {
  const mark = child.pid === undefined ? undefined : markOf(child.pid);
  if (mark === undefined) return Promise.resolve();
  const note = join(folder, NOTES, mark);
  mkdirSync(join(folder, NOTES), { recursive: true });
  writeFileSync(note, "");
  const watchdog = spawn(
    "/bin/sh",
    ["-c", 'read _; kill -KILL "$1"', "gatehouse-watchdog", String(child.pid)],
    {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      cwd: "/",
      env: {},
    },
  );
  return new Promise((resolve) => {
    child.once("exit", () => {
      watchdog.kill("SIGKILL");
      rmSync(note, { force: true });
      resolve();
    });
  });
}

/** Ends what an earlier owner of this folder left running. */
export async function endOrphans(folder: string): Promise<void> {
  for (const mark of marksIn(join(folder, NOTES))) {
    await endProcess(mark, 0);
    rmSync(join(folder, NOTES, mark), { force: true });
  }
}
