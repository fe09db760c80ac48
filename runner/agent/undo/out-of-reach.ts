import { existsSync, lstatSync } from "node:fs";
import { relative } from "node:path";
import type { Action } from "../../../shared/wire/actions.ts";
import { isInside } from "../../workspace/bounds.ts";
import { rawPathsOf } from "../../workspace/decoded-name.ts";
import { foldersUnder } from "../../workspace/folders.ts";
import { bytesOf, type RawPath, toRawPath } from "../../workspace/raw-path.ts";
import { ifReadable } from "../../workspace/readable.ts";
import { headMoves } from "../../workspace/snapshots/head-log.ts";
import type { Snapshots } from "../../workspace/snapshots.ts";
import type { ClosedSpan } from "./revisions.ts";

/** What a run did, or may have done, that no snapshot can take back. */
export interface OutOfReach {
  /** Ignored files and folders that have changed since it began. */
  ignored: string[];
  /** Likewise, what a cap left out, and what a file tool wrote where snapshots do not go. "." is too much to list. */
  omitted: string[];
  /** Commits and other moves of git's HEAD. */
  commits: string[];
  /** Files that a tool wrote outside the workspace. */
  outside: string[];
  /** Calls that left the sandbox, or that the gateway sent. */
  calls: Action[];
}

/** A place that is not looked through within this many entries counts as changed. */
const MOST_ENTRIES = 50_000;

/** More than this many places left out is a huge folder, of which it is enough to say so. */
const MOST_OMITTED = 100;

export async function findOutOfReach(
  spans: readonly ClosedSpan[],
  snapshots: Snapshots,
  workspace: string,
): Promise<OutOfReach> {
  const found: OutOfReach = { ignored: [], omitted: [], commits: [], outside: [], calls: [] };
  const budget = { entries: MOST_ENTRIES };
  for (const span of spans) {
    const [from, to] = [await snapshots.view(span.from), await snapshots.view(span.to)];
    const isRecorded = (name: string): boolean =>
      Boolean((span.followed.has(name) || from.versionOf(toRawPath(name))) && to.versionOf(toRawPath(name)));
    for (const kind of span.ranCommands ? (["ignored", "omitted"] as const) : []) {
      const places = [...new Set([...from.coverage[kind], ...to.coverage[kind]])];
      if (kind === "omitted" && places.length > MOST_OMITTED) found.omitted.push("");
      else
        found[kind] = found[kind].concat(
          places.filter(
            (name) =>
              !isRecorded(name) && mayHaveChanged(rawPathsOf(workspace, name), span.startedAt, budget),
          ),
        );
    }
    // What is gone, as the run's scratch folder is, needs no mention.
    for (const path of [...span.written.keys()].filter((written) => existsSync(written))) {
      const name = relative(workspace, path);
      if (!isInside(workspace, path)) found.outside.push(path);
      else if (!isRecorded(name) || /(?:^|\/)\.git\//i.test(name)) found.omitted.push(name);
    }
    if (span.ranCommands)
      found.commits.push(
        ...headMoves(toRawPath(workspace), from.coverage.headLogSize, to.coverage.headLogSize),
      );
    found.calls.push(...span.outward);
  }
  const once = (names: string[]): string[] => [...new Set(names)].map((name) => name || ".").sort();
  return {
    ...found,
    ignored: once(found.ignored),
    omitted: once(found.omitted),
    outside: once(found.outside),
  };
}

/** What has gone has changed. */
function mayHaveChanged(places: RawPath[], since: number, budget: { entries: number }): boolean {
  const isNewer = (path: RawPath): boolean =>
    budget.entries-- <= 0 || (ifReadable(() => lstatSync(bytesOf(path)).ctimeMs) ?? since) >= since;
  if (places.length === 0 || places.some(isNewer)) return true;
  for (const folder of places.filter((place) => ifReadable(() => lstatSync(bytesOf(place)).isDirectory())))
    for (const { path, entries } of foldersUnder(folder, () => true))
      if (entries.some(({ name }) => isNewer(`${path}/${name}`))) return true;
  return false;
}
