import { leadsTo, matchesName, type Names, readGlob } from "../../shared/globs.ts";
import type { FileUse } from "./finding.ts";
import { hasWildcard, mayMatch } from "./shell/wildcards.ts";

/** Why a glob that restricts covers a path which does not look like it. */
export const ADRIFT =
  "The line uses a path or a folder that is not known until it runs. Name the folder and the file, with no variable.";

/**
 * Whether a glob names a path or a folder that it lies in. A glob is relative to the workspace unless it starts with
 * `/` or `~`. One that `restricts` is read in any case, since some file systems ignore it. It also covers a shell's
 * glob that could find what it names, a path that could be anywhere, and removing a folder above what it names.
 */
export function globCovers(glob: string, file: FileUse, { restricts }: { restricts: boolean }): boolean {
  // `~` lies under `/` too.
  if (restricts && (file.isAdrift || glob === "/")) return true;
  return readGlob(restricts ? glob.toLowerCase() : glob).some((wanted) => {
    const isAbsolute = wanted[0] === "" || (wanted[0] === "~" && !glob.startsWith("."));
    const subject = isAbsolute ? file.place.path : file.place.inWorkspace;
    if (subject === undefined) return false;
    return restricts ? mayReach(wanted, subject, file) : leadsTo(wanted, subject.split("/"), matchesName);
  });
}

function mayReach(wanted: Names, subject: string, { recursive, isGlob }: FileUse): boolean {
  if (recursive && (subject === "" || subject === "/")) return true;
  const names = subject.toLowerCase().split("/");
  const matches = isGlob ? mayFind : matchesName;
  // In some shells, `**` goes down any number of folders.
  const descent = isGlob ? names.indexOf("**") : -1;
  return (
    leadsTo(wanted, names, matches) ||
    (recursive && isAbove(names, wanted, matches)) ||
    (descent !== -1 && isAbove(names.slice(0, descent), wanted, matches))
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
