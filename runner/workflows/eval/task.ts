import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { describeIssue } from "../../../shared/issues.ts";
import { didYouMean } from "../../../shared/suggest.ts";
import { readDataFile } from "../../config/data-file.ts";
import { UsageError } from "../../config/errors.ts";
import { Kind } from "../../journal/verification.ts";
import { findProgram } from "../../workspace/programs.ts";

const TASK_FILE = "task.toml";

/** The folders of a task that the agent is not shown. */
export const OVERLAYS = ["probe", "solution", "cheats"];

const Text = z.string().trim().min(1);

export const TaskFile = z.strictObject({
  prompt: Text,
  tags: z.array(Text).default([]),
  needs: z.array(Text).default([]),
  checks: z.array(Text).default([]),
  kind: Kind.optional(),
  context_window: z.int().min(2048).optional(),
  max_steps: z.int().min(1).default(40),
  probe: z.strictObject({
    command: Text,
    expect: z.string().refine(isPattern, "expected a regular expression").optional(),
    timeout_s: z.number().positive().max(3600).default(120),
  }),
});

export interface Task extends z.infer<typeof TaskFile> {
  name: string;
  /** Its real path. */
  folder: string;
  /** Of all that bears on a score, so that results of different tasks are never taken for one's. */
  fingerprint: string;
}

/** The tasks in a folder, or the one that it is. `only` picks by name, glob or tag. */
export function loadTasks(folder: string, only: readonly string[] = []): Task[] {
  if (!isFolder(folder)) throw new UsageError(`There is no folder ${folder}.`);
  const folders = isTask(folder) ? [folder] : foldersIn(folder).filter(isMeantAsTask);
  if (folders.length === 0)
    throw new UsageError(`${folder} has no task. Each is a folder with a ${TASK_FILE}; see docs/evals.md.`);
  const tasks = folders.map(readTask);
  const picked = new Set(only.flatMap((word) => pick(tasks, word)));
  return only.length === 0 ? tasks : tasks.filter((task) => picked.has(task));
}

/** The programs that it needs and this machine lacks. */
export function lackedBy({ needs, folder }: Task): string[] {
  return needs.filter((program) => findProgram(program, folder) === undefined);
}

export function foldersIn(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder).sort() : [])
    .map((name) => join(folder, name))
    .filter(isFolder);
}

export function isTask(folder: string): boolean {
  return existsSync(join(folder, TASK_FILE));
}

/** One whose file is misnamed must not drop out of the score unnoticed. */
function isMeantAsTask(folder: string): boolean {
  return isTask(folder) || isFolder(join(folder, "repo"));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function readTask(path: string): Task {
  const file = join(path, TASK_FILE);
  if (!isTask(path)) throw new UsageError(`${path} has no ${TASK_FILE}. Add one, or move the folder away.`);
  const { data, error } = TaskFile.safeParse(readDataFile(file), { reportInput: true });
  if (error) throw new UsageError(`${file}: ${describeIssue(error, Object.keys(TaskFile.shape)).message}`);
  if (!isFolder(join(path, "repo")))
    throw new UsageError(`${path} has no folder repo/, for the files that the agent starts with.`);
  const misfit = OVERLAYS.map((part) => join(path, part)).find((part) => existsSync(part) && !isFolder(part));
  if (misfit) throw new UsageError(`${misfit} is a file. Make it a folder, and put the file in that.`);
  const folder = realpathSync(path);
  return { ...data, name: basename(path), folder, fingerprint: fingerprintOf(folder, data) };
}

function pick(tasks: Task[], word: string): Task[] {
  const matches = picomatch(word);
  const found = tasks.filter(({ name, tags }) => matches(name) || tags.includes(word));
  if (found.length > 0) return found;
  const known = tasks.flatMap(({ name, tags }) => [name, ...tags]);
  throw new UsageError(`No task has the name or tag "${word}".${didYouMean(word, known)}`);
}

function fingerprintOf(
  folder: string,
  { tags: _, needs: __, ...settings }: z.infer<typeof TaskFile>,
): string {
  const files = [join(folder, "repo"), join(folder, "probe")].filter(isFolder).flatMap(filesUnder);
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const path of files.sort()) hash.update(`\0${relative(folder, path)}\0`).update(readFileSync(path));
  return hash.digest("hex").slice(0, 16);
}

/** Without git's own. A recursive `readdir` would follow links on some versions of Node, and not on others. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === ".git") return [];
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? path : [];
  });
}

function isPattern(text: string): boolean {
  try {
    return new RegExp(text) instanceof RegExp;
  } catch {
    return false;
  }
}
