import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, systemCodeOf } from "../config/errors.ts";
import { stateFolder } from "../config/home.ts";
import { ToolError } from "../loop/tool.ts";
import { isInside, locate } from "../workspace/bounds.ts";
import { shorten } from "./clip.ts";

const DENIED = "is not permitted to this user. Check it with `ls -l`, or use another path.";

const ADVICE: Record<string, string> = {
  ENOENT: "does not exist. Use search with a glob to find the file, or write_file to create it.",
  ENOTDIR: "goes through a file as if it were a folder. Check the path with search.",
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: "is on a read-only file system. Use a path in the workspace.",
  ELOOP: "is a loop of links. Look at it with `ls -l`.",
  ENAMETOOLONG: "is too long for a path. Use a shorter one.",
  ENOSPC: "could not be written, because the disk is full. Free some space and try again.",
};

/** Runs `use` on exactly the path that the gate judged, and words the file system's errors for the model. */
export async function withPath<Result>(
  workspace: string,
  path: string,
  use: (real: string) => Promise<Result>,
): Promise<Result> {
  if (path.includes("\0")) throw new ToolError("A path cannot hold a NUL character. Send it without one.");
  const name = shorten(path, 500);
  try {
    const { judged, real } = await locate(workspace, path);
    // No approval opens it: it holds the tokens that approve, and the config that widens the sandbox.
    if (await isInStateFolder(workspace, real)) {
      throw new ToolError(
        `${name} is in Gatehouse's state folder, which is closed to every tool. Do without it.`,
      );
    }
    if (real !== judged) {
      throw new ToolError(`${name} leads through a link to ${real}. Call the tool again with that path.`);
    }
    return await use(real);
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === undefined || code.startsWith("ERR_")) throw error;
    const meant = code === "ENOENT" && endThatExists(workspace, path);
    if (meant)
      throw new ToolError(`${name} does not exist, but ${meant} does. Call the tool again with that path.`);
    const advice = ADVICE[code] ?? `could not be used (${messageOf(error)}). Look at it with \`ls -l\`.`;
    throw new ToolError(`${name} ${advice}`);
  }
}

/** Models put a folder such as `src/` in front of a file's name, because most projects have one. */
function endThatExists(workspace: string, path: string): string | undefined {
  const parts = path.split("/").filter(Boolean);
  return parts
    .map((_, from) => parts.slice(from).join("/"))
    .slice(1)
    .find((end) => !end.includes("..") && existsSync(join(workspace, end)));
}

/** Ignores case, as the default file system of macOS does. */
async function isInStateFolder(workspace: string, real: string): Promise<boolean> {
  const state = await locate(workspace, stateFolder());
  return isInside(state.real.toLowerCase(), real.toLowerCase());
}
