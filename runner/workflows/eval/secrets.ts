import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "../../workspace/bounds.ts";
import { sharedGitFolder } from "../../workspace/sandbox/worktree.ts";
import { isTask, OVERLAYS, type Task } from "./task.ts";

/** The real paths that give these tasks away. Their neighbours count, picked or not: tasks often share a probe. */
export function secretsOf(tasks: readonly Task[]): string[] {
  const parents = new Set(tasks.map(({ folder }) => dirname(folder)));
  const folders = [...parents]
    .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
    .filter(isTask);
  const linked = folders.flatMap((folder) =>
    OVERLAYS.map((part) => join(folder, part)).filter((path) => existsSync(path)),
  );
  const histories = tasks.flatMap(({ folder }) => historiesOf(realpathSync(join(folder, "repo"))));
  const paths = [...new Set([...folders, ...linked, ...histories].map((path) => realpathSync(path)))];
  return paths.filter((path) => !paths.some((other) => other !== path && isInside(other, path)));
}

/** A repository that holds a task has its probe or its solution in its objects too. */
function historiesOf(folder: string): string[] {
  const history = sharedGitFolder(folder) ?? join(folder, ".git");
  const above = dirname(folder) === folder ? [] : historiesOf(dirname(folder));
  return existsSync(history) ? [history, ...above] : above;
}
