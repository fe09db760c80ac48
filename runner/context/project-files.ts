import { relative } from "node:path";
import { isSecretFile } from "../../shared/secret-files.ts";
import { exactText } from "../../shared/unseen.ts";
import type { Place } from "../extensions/extension.ts";
import { fromRawPath, toRawPath } from "../workspace/raw-path.ts";
import { walk } from "../workspace/snapshots/walk.ts";

/** The files that a prompt may name, shallowest first: none that is ignored or secret, or whose name could forge a line. */
export function listFiles(
  { workspace, home }: Pick<Place, "workspace" | "home">,
  mostEntries: number,
): string[] {
  return walk(toRawPath(workspace), toRawPath(relative(workspace, home)), mostEntries)
    .files.map(fromRawPath)
    .filter((path) => exactText(path) === path && !path.includes("\n") && !isSecretFile(path));
}
