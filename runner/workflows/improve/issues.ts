import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join, parse } from "node:path";
import * as z from "zod";
import { hashText } from "../../../shared/hash.ts";
import { describeIssue } from "../../../shared/issues.ts";
import { tryParseJson } from "../../../shared/json.ts";
import { readDataFile } from "../../config/data-file.ts";
import { UsageError } from "../../config/errors.ts";
import { decodeSavedText } from "../../config/saved-text.ts";

/** Anyone may have written `text`. `id` is made of harmless characters. */
export interface Issue {
  id: string;
  text: string;
}

const Label = z.union([z.number(), z.string()]).nullish();

/** As GitHub and GitLab give them. */
const Listed = z.object({
  number: Label,
  iid: Label,
  id: Label,
  title: z.string(),
  body: z.string().nullish(),
  description: z.string().nullish(),
});

const MOST_BYTES = 8_000_000;
const IN_FOLDERS = [".md", ".txt", ".json"];

export function readIssues(path: string): Issue[] {
  return issueFilesAt(path).flatMap(issuesInFile);
}

/** A file, or the files of a folder. A link in a folder is left out, as it could lead to any file. */
export function issueFilesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no file or folder ${path}. Check --issues.`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isFile() && IN_FOLDERS.includes(extname(entry.name).toLowerCase()))
    .map(({ name }) => join(path, name))
    .sort();
}

/** One with no number of its own is known by a hash of its title, which stays the same when the list changes. */
export function issuesInJson(json: unknown, where: string): Issue[] {
  const listing = z.array(Listed).safeParse([json].flat(), { reportInput: true });
  if (!listing.success) {
    const fault = json === undefined ? "It is not JSON." : describeIssue(listing.error).message;
    throw new UsageError(
      `${where} is not a list of issues, such as [{"number": 1, "title": "…", "body": "…"}]. ${fault}`,
    );
  }
  return listing.data.map(({ number, iid, id, title, body, description }) => ({
    id: idFrom(String(number ?? iid ?? id ?? hashText(title).slice(0, 8))),
    text: `${title}\n\n${body ?? description ?? ""}`.trim(),
  }));
}

function issuesInFile(path: string): Issue[] {
  if (statSync(path).size > MOST_BYTES) throw new UsageError(`${path} is over 8 MB. Give fewer issues.`);
  const text = decodeSavedText(readFileSync(path)).trim();
  if (extname(path).toLowerCase() === ".json") return issuesInJson(readDataFile(path), path);
  if (/^\[\s*[{\]]/.test(text)) return issuesInJson(tryParseJson(text), path);
  return text === "" ? [] : [{ id: idFrom(parse(path).name), text }];
}

function idFrom(label: string): string {
  return label.replace(/[^\p{L}\p{N}_.]+/gu, "-").slice(0, 40);
}
