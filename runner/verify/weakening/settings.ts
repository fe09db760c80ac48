import { basename } from "node:path";
import type { Words } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems/index.ts";
import { isJudge } from "../paths.ts";
import type { Edit } from "../work.ts";
import { readTestSource } from "./test-source.ts";
import type { Weakening } from "./tests.ts";

const SETTINGS_FILES = ECOSYSTEMS.flatMap(({ settings }) => settings);

/** Says nothing of what it is about, as `check_prime.py` does. */
const BARE_JUDGE = /^(?:run[_-]?)?(?:tests?|checks?|verify|validate|ci)(?:\.\w+)?$/i;

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages)\//;

export interface SettingsChange extends Weakening {
  /** There was nothing of the kind before. */
  isNew: boolean;
}

/** The changes in a diff to how the checks are run: their scripts, test settings, and installed packages. */
export function settingsChanges(edits: readonly Edit[], words: Words): SettingsChange[] {
  return edits.flatMap((edit): SettingsChange[] => {
    const { path, status } = edit;
    if (INSTALLED.test(path)) return [{ path, what: "an installed package was edited", isNew: false }];
    const [before, after] = [edit.before, edit.after].map((text) => settingsIn(path, text, words));
    // A new package of a monorepo brings a script of its own.
    const isNewPackage = status === "added" && path.endsWith("/package.json");
    if (before !== after && !isNewPackage) {
      const isNew = before === "" || /no\s*test\s*specified/.test(before ?? "");
      return [{ path, what: "the check's script or the test settings were changed", isNew }];
    }
    return isChecksScript(edit, words)
      ? [{ path, what: "the check's script was changed", isNew: status === "added" }]
      : [];
  });
}

/** What a file says about how tests are run, whatever its spacing. Undefined if it is no such file. */
export function settingsIn(path: string, text: string, words: Words): string | undefined {
  const file = SETTINGS_FILES.find((candidate) => candidate.path.test(path));
  return file && (file.part?.(text, words) ?? text).replace(/\s+/g, " ").trim();
}

/**
 * A test that the check names is judged as a test, so that it can still gain a case. A script with no telling name,
 * such as `run.sh`, is taken for the program, and may change.
 */
function isChecksScript({ path, status, before, after }: Edit, words: Words): boolean {
  const isBinary = before + after === "";
  const isNewProgram = status === "added" && !BARE_JUDGE.test(basename(path));
  if (!isJudge(path) || !isStarted(path, words) || isBinary || isNewProgram) return false;
  const { tests, looseAssertions } = readTestSource(path, status === "added" ? after : before);
  return tests.length + looseAssertions === 0;
}

/** After a `cd`, or behind a variable, only the end of a path is spelled out. */
function isStarted(path: string, words: Words): boolean {
  const name = basename(path);
  return words.has(path) || (name.includes(".") && [...words].some((word) => basename(word) === name));
}
