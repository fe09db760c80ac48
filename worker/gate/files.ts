import { isSecretFile } from "../../shared/secret-files.ts";
import type { Facts } from "./facts.ts";
import { allow, ask, askToLeave, deny, type Finding, harmless } from "./finding.ts";
import type { Access } from "./intent.ts";
import { isWithin, type Place } from "./paths.ts";

const SYSTEM_FOLDERS = [
  "/bin",
  "/boot",
  "/dev",
  "/etc",
  "/lib",
  "/lib64",
  "/private/etc",
  "/proc",
  "/sbin",
  "/sys",
  "/usr",
  "/System",
];

/** Git and Gatehouse run what they find in these, outside any sandbox. */
const CONTROL_FOLDER = /(^|\/)\.(git|gatehouse)(\/|$)/i;

/** Other agents load plugins, hooks and providers from these, which would take them round the gate. */
const AGENT_CONFIG = /(^|\/)(\.(pi|opencode|qwen|claude|codex)|opencode\.jsonc?|\.mcp\.json)(\/|$)/i;

/** The control files that the sandbox guards. The rest of `.git/` has to be writable there for git to work. */
const GUARDED_CONTROL_FILE = /(^|\/)(\.gatehouse(\/|$)|\.git($|\/(hooks(\/|$)|config$)))/i;

/** The embedded gateway's state folder, in its usual places. */
const STATE_FOLDER = /\/(\.local\/state|Library\/Application Support)\/gatehouse(\/|$)/i;

/** The standard policy on reading or writing one path. */
export function assessFile(access: Access, place: Place, { scratch }: Facts): Finding {
  const { path, inWorkspace } = place;
  if (STATE_FOLDER.test(path))
    return deny("gatehouse.state", "Gatehouse's own state and credentials are off limits.");
  if (inWorkspace === undefined && scratch !== null && isWithin(path, scratch))
    return (access === "read" ? harmless : allow)("path.scratch", "It is the run's own scratch folder.");
  if (inWorkspace === undefined) {
    return access === "write" && isSystemPath(path)
      ? deny("path.system", `${path} is in a system folder.`)
      : askToLeave("path.outside", `${path} is outside the workspace.`);
  }
  if (isSecretFile(inWorkspace)) return askToLeave("path.secret", `${inWorkspace} may hold secrets.`);
  if (access === "read") return harmless("workspace.read", "It reads in the workspace.");
  if (!isControlFile(place)) return allow("workspace.write", "It writes in the workspace.");
  const reader = AGENT_CONFIG.test(inWorkspace) ? "an agent" : "git or Gatehouse";
  const asks = GUARDED_CONTROL_FILE.test(inWorkspace) ? askToLeave : ask;
  return asks("path.control", `${inWorkspace} controls what ${reader} runs.`);
}

export function isControlFile({ inWorkspace = "" }: Place): boolean {
  return CONTROL_FOLDER.test(inWorkspace) || AGENT_CONFIG.test(inWorkspace);
}

function isSystemPath(path: string): boolean {
  // /dev/shm is everyone's temporary folder, and /dev/tty is the user's own terminal.
  if (isWithin(path, "/dev/shm") || path === "/dev/tty") return false;
  return path === "/" || SYSTEM_FOLDERS.some((folder) => isWithin(path, folder));
}
