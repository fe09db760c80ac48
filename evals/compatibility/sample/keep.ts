import { homedir } from "node:os";
import { dirname } from "node:path";
import { expect } from "vitest";
import { installation } from "../../../runner/config/installation.ts";
import { readKept, releasePath } from "../releases.ts";
import { moved, readAsText, type Texts, writeFromText } from "./as-text.ts";

/** What only a living process needs, what is made again when it is missing, and reports. */
const PASSING = /lock$|\.log$|\/(leases|pinned|caches?|last-pruned|report\.html)$|^eval\/runs$/;

/** An approval waits for a day, and the sample's must wait for every later release. Nothing else is edited. */
const FAR_OFF = "2100-01-01T00:00:00.000Z";

export function takeSample(root: string, paths: string[]): Texts {
  const texts = readAsText(root, paths, PASSING);
  for (const path of [homedir(), dirname(dirname(installation.command)), dirname(process.execPath)])
    expect(
      Object.keys(texts).filter((name) => texts[name].includes(`${path}/`)),
      `These hold ${path}`,
    ).toEqual([]);
  return texts;
}

export function postponed(texts: Texts, deadline: string): Texts {
  const postpone = (text: string) =>
    text
      .replaceAll(`"expires_at":"${deadline}"`, `"expires_at":"${FAR_OFF}"`)
      .replaceAll(`,${Date.parse(deadline)},`, `,${Date.parse(FAR_OFF)},`);
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, postpone(text)]));
}

/** Lays a release's sample out in `root`, each file through `edit`, and gives the facts that were noted with it. */
export function layOut(release: string, root: string, edit = (text: string, _path: string) => text) {
  const facts = readKept(release, "facts.json");
  const texts = Object.entries(readAsText(releasePath(release, "sample"), ["."])).map(([path, text]) => [
    path,
    edit(text, path),
  ]);
  writeFromText(root, moved(Object.fromEntries(texts), facts.root, root));
  return facts;
}
