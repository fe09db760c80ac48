import picomatch from "picomatch/posix.js";

/** Without the `./` before it or the `/` after it. Empty, it stands for the whole workspace. */
export function trimGlob(glob: string): string {
  return glob.replace(/^\.(\/|$)/, "").replace(/\/$/, "");
}

/** Whether a glob names a path, or a folder that it lies in. */
export function globNames(glob: string, path: string, { anyCase }: { anyCase: boolean }): boolean {
  const trimmed = trimGlob(glob);
  // Without the flag `s`, a line break in a name would slip past every wildcard.
  const options = { dot: true, nonegate: true, flags: anyCase ? "is" : "s" };
  return trimmed === "" || picomatch([trimmed, `${trimmed}/**`], options)(path);
}
