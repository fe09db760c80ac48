import { type Attributes, readAttributes } from "./attributes.ts";
import { reasonByContent } from "./content-rules.ts";
import { languageByName, languageByShebang } from "./languages.ts";
import { reasonByFolder, reasonByName } from "./path-rules.ts";
import type { Repository } from "./repository.ts";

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

const CONFIG = new Set(["config"]);
const AUXILIARY = new Set(["tests", "fixtures", "examples", "docs"]);
const MAY_BE_MISNAMED = new Set(["tests", "examples", "docs", "config"]);

export function createSelection(repository: Repository): Selection {
  const attributesOf = readAttributes(repository);

  function judge(path: string, excusedFolders?: Set<string>, excusedNames?: Set<string>): Verdict {
    const attributes = attributesOf(path);
    const [folder, name] = [reasonByFolder(path), reasonByName(path)];
    const reason = [
      ...[...attributes.keys()].filter((stated) => !excusedNames?.has(stated)),
      folder && !excusedFolders?.has(folder) ? folder : undefined,
      name && !(excusedNames?.has(name) && languageByName(path)) ? name : undefined,
    ].find((found) => found && attributes.get(found) !== false);
    return reason ? { reason } : judgeText(path, repository.read(path), attributes);
  }

  return {
    judge: (path) => judge(path),
    judgeImported: (path) => judge(path, MAY_BE_MISNAMED, CONFIG),
    judgeLeniently: (path) => judge(path, AUXILIARY, AUXILIARY),
  };
}

function judgeText(path: string, text: string | undefined, attributes: Attributes): Verdict {
  if (text === undefined) return { reason: "unreadable" };
  const language = languageByName(path) ?? languageByShebang(text);
  if (!language) return { reason: "other" };
  const reason = reasonByContent(text);
  return reason && attributes.get(reason) !== false ? { reason } : { language, text };
}
