import { globNames, leadsTo, matchesName, type Names, readGlob, SHELL_ONLY } from "../../shared/globs.ts";
import type { Part } from "./finding.ts";
import { hasWildcard, mayMatch } from "./shell/wildcards.ts";

/**
 * Whether a glob names a path or a folder that it lies in. A glob is relative to the workspace unless it starts with
 * `/` or `~`. One that `restricts` is read in any case, since some file systems ignore it. It also covers a shell's
 * glob that could find what it names, and removing a folder above that.
 */
export function globCovers(
  glob: string,
  { place, removed, isGlob }: NonNullable<Part["file"]>,
  { restricts }: { restricts: boolean },
): boolean {
  const subject = /^[/~]/.test(glob) ? place.path : place.inWorkspace;
  if (subject === undefined) return false;
  if (!restricts) return globNames(glob, subject, { anyCase: false });
  // `~` lies under `/` too. And a stored glob that would be refused today must not lapse unnoticed.
  if (glob === "/" || SHELL_ONLY.test(glob)) return true;
  if (removed && (subject === "" || subject === "/")) return true;

  const names = subject.toLowerCase().split("/");
  const matches = isGlob ? mayFind : matchesName;
  // In some shells, `**` goes down any number of folders.
  const descent = isGlob ? names.indexOf("**") : -1;
  return readGlob(glob.toLowerCase()).some(
    (wanted) =>
      leadsTo(wanted, names, matches) ||
      (removed && isAbove(names, wanted, matches)) ||
      (descent !== -1 && isAbove(names.slice(0, descent), wanted, matches)),
  );
}

function mayFind(wanted: string, name: string): boolean {
  // A shell's wildcard that finds nothing is left as it is.
  if (matchesName(wanted, name)) return true;
  return hasWildcard(name) && mayMatch(name, wanted.replaceAll("\\", ""));
}

/** At a wildcard only that very wildcard counts as above, or `*` and `**` would keep every file from being removed. */
function isAbove(names: Names, wanted: Names, matches: typeof matchesName): boolean {
  return names.every((name, place) => {
    const folder = wanted[place];
    return folder === name || (folder !== undefined && !/[*?]/.test(folder) && matches(folder, name));
  });
}
