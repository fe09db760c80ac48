/** As in package.json, which a bundler would take whole. A test keeps the two alike. */
export const VERSION = "0.1.0";

/** Negative if `a` is the earlier release. What follows a `-` or `+` is not compared. */
export function compareVersions(a: string, b: string): number {
  const release = (version: string): string => version.replace(/[-+].*/s, "");
  return release(a).localeCompare(release(b), "en", { numeric: true });
}
