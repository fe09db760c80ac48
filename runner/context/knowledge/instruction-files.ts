import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { splitFrontMatter } from "./front-matter.ts";
import { type Library, realPathOf } from "./library.ts";

export interface InstructionFile {
  path: string;
  text: string;
}

/** In each folder, in this order. */
const NAMES = [
  "AGENTS.md",
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "GEMINI.md",
  "CONVENTIONS.md",
  ".github/copilot-instructions.md",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  "AGENTS.override.md",
  "CLAUDE.local.md",
];

const RULES = ".cursor/rules";

const MOST_IMPORTS = 20;
const CODE = /^```[\s\S]*?^```|`[^`\n]*`/gm;
const IMPORT = /(?<=^|\s)@(\S+\.(?:md|mdc|markdown|txt))\b/gi;

/** The user's own, then the project's from its root down, each followed by what it imports. None comes twice. */
export function readInstructionFiles(library: Library): InstructionFile[] {
  const files: InstructionFile[] = [];
  const seen = new Set<string>();
  let importsLeft = MOST_IMPORTS;

  const add = (path: string, importer?: string): void => {
    const real = realPathOf(path);
    if (seen.has(real)) return;
    const written = library.read(path, importer);
    if (written === undefined) return;
    seen.add(real);
    const text = importer === undefined && path.endsWith(".mdc") ? ifAlwaysApplied(written) : written;
    if (text === "" || files.some((file) => file.text === text)) return;
    files.push({ path, text });
    for (const target of importsIn(text, dirname(real))) {
      if (importsLeft-- > 0) add(target, path);
      else library.leaveOut(target, `there are over ${MOST_IMPORTS} imports`);
    }
  };

  for (const folder of library.userFolders) add(join(folder, "AGENTS.md"));
  for (const folder of library.projectFolders) {
    for (const name of NAMES) add(join(folder, name));
    for (const rule of library.list(join(folder, RULES))) if (rule.endsWith(".mdc")) add(rule);
  }
  return files;
}

/** Whether a run that began in some folder of the project could read it as instructions. */
export function isInstructionFile(path: string): boolean {
  return NAMES.some((name) => `/${path}`.endsWith(`/${name}`)) || `/${dirname(path)}`.endsWith(`/${RULES}`);
}

/** Cursor's other rules are for certain files, or for when they are asked for. */
function ifAlwaysApplied(rule: string): string {
  const { fields, body } = splitFrontMatter(rule);
  return fields.get("alwaysapply") === "true" ? body : "";
}

/** The absolute paths that the text of a file in `folder` imports. */
export function importsIn(text: string, folder: string): string[] {
  return Array.from(text.replace(CODE, "").matchAll(IMPORT), ([, name = ""]) =>
    name.startsWith("~/") ? join(homedir(), name.slice(2)) : resolve(folder, name),
  );
}
