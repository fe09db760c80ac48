import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomText } from "../../shared/ids.ts";

/**
 * Standard input closes when this process ends, even by SIGKILL. A command that is dying with it may still be
 * writing, or have left read-only folders, hence the second try.
 */
const SWEEPER = `
  read -r _
  for folder in "$1"/gatehouse-*-"$2"??????; do
    [ -d "$folder" ] && ! rm -rf "$folder" || continue
    sleep 1
    find "$folder" -type d -exec chmod u+rwx {} ';'
    rm -rf "$folder"
  done
`;

/** For each parent folder, what is in the names of this process's folders there, and of no other's. */
const tags = new Map<string, string>();

/** The real path of a new folder. Remove it when done; should this process end first, it is removed then. */
export function temporaryFolder(purpose: string): string {
  const parent = realpathSync(tmpdir());
  const tag = tags.get(parent) ?? startSweeper(parent);
  tags.set(parent, tag);
  return mkdtempSync(join(parent, `gatehouse-${purpose}-${tag}`));
}

/** Like `temporaryFolder`, but it outlasts this process, since it may hold work that the user wants. */
export function lastingFolder(purpose: string): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `gatehouse-${purpose}-`)));
}

function startSweeper(parent: string): string {
  const tag = randomText(8);
  const sweeper = spawn("/bin/sh", ["-c", SWEEPER, "gatehouse-sweeper", parent, tag], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: { PATH: "/usr/bin:/bin" },
  });
  // With no sweeper, a kill leaves the folders behind. That is no reason to stop.
  sweeper.on("error", () => tags.delete(parent)).unref();
  if (sweeper.stdin instanceof Socket) sweeper.stdin.unref();
  return tag;
}
