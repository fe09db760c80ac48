import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isInside } from "./bounds.ts";

const INSTALLERS = {
  "apt-get": "apt-get install",
  dnf: "dnf install",
  pacman: "pacman -S",
  zypper: "zypper install",
  apk: "apk add",
};

/**
 * Looks on the PATH, but never in the workspace: `npx` and an active virtual environment put folders of it there,
 * in which a command could leave a program for Gatehouse to run outside the sandbox.
 */
export function findProgram(name: string, workspace: string): string | undefined {
  return trustedFolders(workspace)
    .map((folder) => join(folder, name))
    .find((path) => existsOutside(workspace, path));
}

/** The folders of the PATH that are not the workspace's. */
function trustedFolders(workspace: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => existsOutside(workspace, folder));
}

/** A PATH for a program that Gatehouse starts on the host. */
export function trustedPath(workspace: string): string {
  return [...trustedFolders(workspace), "/usr/bin", "/bin"].join(delimiter);
}

export function existsOutside(workspace: string, path: string): boolean {
  if (!isAbsolute(path) || !existsSync(path)) return false;
  return !isInside(workspace, path) && !isInside(workspace, realpathSync(path));
}

/** What the user of this Linux would type to get them. */
export function installCommand(packages: string[], workspace: string): string {
  const [, install = INSTALLERS["apt-get"]] =
    Object.entries(INSTALLERS).find(([program]) => findProgram(program, workspace)) ?? [];
  return `${process.getuid?.() === 0 ? "" : "sudo "}${install} ${packages.join(" ")}`;
}

/** One that Gatehouse cannot do without. If the PATH has none, the system's own serves. */
export function hostProgram(name: string, workspace: string): string {
  const own = findProgram(name, workspace);
  return own ?? (existsSync(`/bin/${name}`) ? `/bin/${name}` : `/usr/bin/${name}`);
}
