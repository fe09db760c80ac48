import { globNames, trimGlob } from "../../shared/globs.ts";
import { isWithin, type Place } from "./paths.ts";

/**
 * Whether a glob names a path or a folder that it lies in. A glob is relative to the workspace unless it starts with
 * `/` or `~`. One that `restricts` is read in any case, since some file systems ignore it, and also covers removing a
 * folder above what it names.
 */
export function globCovers(
  glob: string,
  { place, removed }: { place: Place; removed?: boolean },
  { restricts }: { restricts: boolean },
): boolean {
  const subject = /^[/~]/.test(glob) ? place.path : place.inWorkspace;
  if (subject === undefined) return false;
  const named = trimGlob(glob).toLowerCase();
  if (restricts && removed && (subject === "" || isWithin(named, subject.toLowerCase()))) return true;
  return globNames(glob, subject, { anyCase: restricts });
}
