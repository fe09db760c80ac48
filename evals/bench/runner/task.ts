import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "../../../shared/json.ts";
import { SOURCE } from "./repositories.ts";

type Call = { name: string; arguments: JsonObject };

/** An agent's words for the four things that the task does. Paths are absolute. */
export interface Dialect {
  read(path: string): Call;
  write(path: string, content: string): Call;
  edit(path: string, before: string, after: string): Call;
  bash(command: string): Call;
}

interface Step {
  call: Call;
  /** What its result has in it, if it really ran. */
  shows?: string;
}

export const STEPS_A_LAP = 5;

/** Laps of five steps: read a file, write one, edit it, and two commands. */
export function stepOf(index: number, { read, write, edit, bash }: Dialect, workspace: string): Step {
  const lap = Math.floor(index / STEPS_A_LAP);
  const file = join(workspace, noteOf(lap));
  return [
    { call: read(join(workspace, SOURCE)), shows: "export function" },
    { call: write(file, `draft ${lap}\n`) },
    { call: edit(file, "draft", "final") },
    { call: bash(`cat ${noteOf(lap)}`), shows: `final ${lap}` },
    { call: bash(`grep -c final ${noteOf(lap)} ${SOURCE}`), shows: `${noteOf(lap)}:1` },
  ][index % STEPS_A_LAP];
}

/** Throws unless the workspace holds what that many steps leave. */
export function checkWork(workspace: string, steps: number): void {
  for (let lap = 0; lap < Math.floor(steps / STEPS_A_LAP); lap++) {
    const text = readFileSync(join(workspace, noteOf(lap)), "utf8");
    if (text !== `final ${lap}\n`) throw new Error(`${noteOf(lap)} holds ${JSON.stringify(text)}.`);
  }
}

function noteOf(lap: number): string {
  return `notes/${lap}.txt`;
}
