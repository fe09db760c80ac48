import { join, posix } from "node:path";
import { wordsReached } from "../../verify/ecosystems/index.ts";
import { isJudge, isNamedAsTest, isShellScript } from "../../verify/paths.ts";
import { type Project, projectAt } from "../../verify/project.ts";

/**
 * The scripts among `files` that the commands start, and that those start in turn. They are matched by name alone,
 * since a `cd`, a variable or a link may stand for the folder.
 */
export function scriptsStartedBy(commands: string[], files: readonly string[], project: Project): string[] {
  const scripts = new Map<string, string>();
  for (let known = -1; known < scripts.size; ) {
    known = scripts.size;
    const words = wordsIn([...commands, ...scripts.values()], files, project);
    const names = new Set(words.map((word) => posix.basename(word)));
    for (const path of files.filter((file) => names.has(posix.basename(file)))) {
      const text = project.text(path);
      if (isShellScript(path, text)) scripts.set(path, text);
      // A test that a check names may still gain a case: the verifier sees that it loses none.
      else if (isJudge(path) && !isNamedAsTest(path)) scripts.set(path, "");
    }
  }
  return [...scripts.keys()];
}

/** The files and folders that a command names, be it as `bench/score`, `bench.score` or `$PWD/bench/score.js`. */
export function pathsNamedBy(command: string, files: readonly string[], project: Project): string[] {
  const words = wordsIn([command], files, project);
  const isNamed = (file: string): boolean => {
    const stem = file.replace(/\.\w+$/, "");
    const spellings = [file, stem, stem.replaceAll("/", ".")];
    return words.some((word) => spellings.includes(word) || word.endsWith(`/${file}`));
  };
  return [...files.filter(isNamed), ...foldersAmong(words, files)];
}

/** `make -C web` and `cd web && npm test` start the scripts of another folder. */
function wordsIn(commands: string[], files: readonly string[], project: Project): string[] {
  const reached = (at: Project): string[] =>
    Array.from(wordsReached(commands, at), (word) => posix.normalize(word).replace(/\/$/, ""));
  const words = reached(project);
  const below = foldersAmong(words, files).map((folder) => projectAt(join(project.root, folder)));
  return [...new Set([...words, ...below.flatMap(reached)])];
}

function foldersAmong(words: string[], files: readonly string[]): string[] {
  return words.filter((word) => files.some((file) => file.startsWith(`${word}/`)));
}
