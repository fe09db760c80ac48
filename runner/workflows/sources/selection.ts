import { type Attributes, readAttributes, type Tree } from "./attributes.ts";
import { reasonByContent } from "./content-rules.ts";
import { languageByName, languageByShebang } from "./languages.ts";
import { reasonByName, reasonsByFolder } from "./path-rules.ts";

export interface Source {
  language: string;
  text: string;
}

export type Verdict = Source | { reason: string };

export interface Selection {
  judge(path: string): Verdict;
  /** For a file that the program imports: a folder named docs, or an app.config.ts, can be a part of it. */
  judgeImported(path: string): Verdict;
  /** For a repository with nothing but tests, fixtures, examples and docs. */
  judgeLeniently(path: string): Verdict;
}

/** Reasons that are not held against a source file, by where they come from. */
interface Excuses {
  folders?: string[];
  names?: string[];
  attributes?: string[];
}

const AUXILIARY = ["tests", "fixtures", "examples", "docs"];

/** Tells a project's own source from what is vendored, generated, a test or a document. */
export function createSelection(tree: Tree): Selection {
  const attributesOf = readAttributes(tree);

  function judge(path: string, excuses: Excuses): Verdict {
    const attributes = attributesOf(path);
    const reason = reasonByPath(path, attributes, excuses);
    return reason ? { reason } : judgeText(path, tree.read(path), attributes);
  }

  return {
    judge: (path) => judge(path, {}),
    judgeImported: (path) =>
      judge(path, { folders: ["tests", "examples", "docs", "config"], names: ["config"] }),
    judgeLeniently: (path) => judge(path, { folders: AUXILIARY, names: AUXILIARY, attributes: AUXILIARY }),
  };
}

/** What can be said against a file without opening it. */
export function reasonByPath(
  path: string,
  attributes: Attributes,
  excuses: Excuses = {},
): string | undefined {
  const { folders = [], names = [], attributes: stated = [] } = languageByName(path) ? excuses : {};
  const byName = reasonByName(path);
  return [
    ...[...attributes.keys()].filter((found) => !stated.includes(found)),
    ...reasonsByFolder(path).filter((found) => !folders.includes(found)),
    ...(byName && !names.includes(byName) ? [byName] : []),
  ].find((found) => attributes.get(found) !== false);
}

export function judgeText(path: string, text: string | undefined, attributes: Attributes): Verdict {
  if (text === undefined) return { reason: "unreadable" };
  const language = languageByName(path) ?? languageByShebang(text);
  if (!language) return { reason: "other" };
  const reason = reasonByContent(text);
  return reason && attributes.get(reason) !== false ? { reason } : { language, text };
}
