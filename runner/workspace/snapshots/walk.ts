import { readdirSync } from "node:fs";
import ignore, { type Ignore } from "ignore";
import { bytesOf, fromRawPath, type RawPath } from "../raw-path.ts";
import { ifReadable, readRegularFile } from "../readable.ts";

/** Paths are relative to the root, which is itself "". */
export interface Walk {
  files: RawPath[];
  ignored: RawPath[];
  /** Folders that the cap kept from being listed, or from being listed to the end. */
  unfinished: RawPath[];
  unreadable: RawPath[];
  /** Folders with nothing in them. */
  empty: RawPath[];
}

interface Rules {
  /** Of the folder that holds the .gitignore: empty, or ending in a slash. */
  prefix: RawPath;
  patterns: Ignore;
}

/** Installed or generated in nearly every project. A .gitignore can bring one back with `!`. */
const USUALLY_IGNORED = new Set(
  `node_modules/ bower_components/ .venv/ venv/ __pycache__/ .pytest_cache/ .mypy_cache/
  .ruff_cache/ .tox/ .gradle/ .next/ .turbo/ .wrangler/ .cache/ .hg/ .svn/ .jj/ .DS_Store .DS_Store/`.split(
    /\s+/,
  ),
);

/** By a .gitignore's text. Each remembers its answers, and a run walks its workspace many times. */
const parsed = new Map<string, Ignore>();

/** Breadth first and in order, so that a cap costs the deepest files, and the same ones each time. */
export function walk(root: RawPath, excluded: RawPath, mostEntries: number): Walk {
  const found: Walk = { files: [], ignored: [], unfinished: [], unreadable: [], empty: [] };
  const queue: { folder: RawPath; inherited: Rules[] }[] = [{ folder: "", inherited: [] }];
  let room = mostEntries;

  for (const { folder, inherited } of queue) {
    if (room <= 0) {
      found.unfinished.push(folder);
      continue;
    }
    const prefix = folder && `${folder}/`;
    const entries = ifReadable(() =>
      readdirSync(bytesOf(`${root}/${folder}`), { withFileTypes: true, encoding: "latin1" }),
    );
    if (!entries) {
      found.unreadable.push(folder);
      continue;
    }
    if (entries.length === 0) found.empty.push(folder);
    const hasRules = entries.some(({ name }) => name === ".gitignore");
    const own = hasRules ? readRegularFile(`${root}/${prefix}.gitignore`) : undefined;
    const rules = own ? [parseRules(prefix, own.toString()), ...inherited] : inherited;

    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = prefix + entry.name;
      if (entry.name.toLowerCase() === ".git" || path === excluded) continue;
      if (room-- <= 0) {
        found.unfinished.push(folder);
        break;
      }
      const slash = entry.isDirectory() ? "/" : "";
      if (isIgnored(path + slash, rules) ?? USUALLY_IGNORED.has(entry.name + slash)) found.ignored.push(path);
      else if (entry.isDirectory()) queue.push({ folder: path, inherited: rules });
      else found.files.push(path);
    }
  }
  return found;
}

function parseRules(prefix: RawPath, source: string): Rules {
  const patterns = parsed.get(source) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(source);
  parsed.set(source, patterns);
  return { prefix, patterns };
}

/** The nearest .gitignore with an opinion decides. */
function isIgnored(path: RawPath, rules: Rules[]): boolean | undefined {
  for (const { prefix, patterns } of rules) {
    const { ignored, unignored } = patterns.test(fromRawPath(path.slice(prefix.length)));
    if (ignored || unignored) return ignored;
  }
  return undefined;
}
