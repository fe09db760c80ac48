import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join, parse } from "node:path";
import * as z from "zod";
import { hashText } from "../../../shared/hash.ts";
import { tryParseJson } from "../../../shared/json.ts";
import { UsageError } from "../../config/errors.ts";
import { decodeSavedText } from "../../config/saved-text.ts";

/** Anyone may have written `text`. `id` is made of harmless characters. */
export interface Issue {
  id: string;
  text: string;
}

const Label = z.union([z.number(), z.string()]).optional();

/** As GitHub and GitLab give them. */
const Listed = z.object({
  number: Label,
  iid: Label,
  id: Label,
  title: z.string(),
  body: z.string().nullish(),
  description: z.string().nullish(),
});
const Listing = z.union([z.array(Listed), Listed.transform((one) => [one])]);

const MOST_BYTES = 8_000_000;
const IN_FOLDERS = [".md", ".txt", ".json"];

/** From a file, or from the files of a folder. A link in a folder is left out, as it could lead to any file. */
export function readIssues(path: string): Issue[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no file or folder ${path}. Check --issues.`);
  if (!stats.isDirectory()) return issuesInFile(path);
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isFile() && IN_FOLDERS.includes(extname(entry.name).toLowerCase()))
    .map(({ name }) => name)
    .sort()
    .flatMap((name) => issuesInFile(join(path, name)));
}

/** One with no number of its own is known by a hash of its title, which stays the same when the list changes. */
export function issuesInJson(text: string, where: string): Issue[] {
  const listing = Listing.safeParse(tryParseJson(text));
  if (!listing.success)
    throw new UsageError(
      `${where} is not a list of issues. Give JSON such as [{"number": 1, "title": "…", "body": "…"}].`,
    );
  return listing.data.map(({ number, iid, id, title, body, description }) => ({
    id: idFrom(String(number ?? iid ?? id ?? hashText(title).slice(0, 8))),
    text: `${title}\n\n${body ?? description ?? ""}`.trim(),
  }));
}

function issuesInFile(path: string): Issue[] {
  if (statSync(path).size > MOST_BYTES) throw new UsageError(`${path} is over 8 MB. Give fewer issues.`);
  const text = decodeSavedText(readFileSync(path)).trim();
  if (extname(path).toLowerCase() === ".json" || /^\[\s*[{\]]/.test(text)) return issuesInJson(text, path);
  return text === "" ? [] : [{ id: idFrom(parse(path).name), text }];
}

function idFrom(label: string): string {
  return label.replace(/[^\p{L}\p{N}_.]+/gu, "-").slice(0, 40);
}
