import type { Lift } from "../../../shared/wire/actions.ts";

const NO_NETWORK =
  /EAI_AGAIN|ENOTFOUND|ENETUNREACH|network is unreachable|could(?:n't| not) resolve|name resolution|name or service not known|no such host|dial tcp|GOPROXY=off|failed to download|failed to establish a new connection|fetch failed/i;
const REFUSED = /ECONNREFUSED|connection refused|(?:failed to|couldn't|could not) connect/i;
const NO_SOCKET =
  /docker daemon|docker\.sock|\.sock(?:et)?\b.{0,200}(?:no such file|refused)|connect to bus|no new privileges/i;
const NO_ACCESS =
  /EROFS|EACCES|EPERM|EBUSY|read-only file system|permission denied|operation not permitted|resource busy|unsupported file type/i;
const READ_ONLY_PATH =
  /read-only file system[^'\n]{0,40}'(\/[^'\n]{1,200})'|'(\/[^'\n]{1,200})': read-only file system/i;

/** For a command that failed in the sandbox: how to ask for more, if its output looks as if the walls were why. */
export function sandboxAdvice(output: string, lifts: Lift): string | undefined {
  if (lifts === "sandbox") return undefined;
  const leave = 'run it again with "unsandboxed": true, and a person will be asked.';
  const connect = 'run it again with "network": true, and a person will be asked.';
  if (NO_SOCKET.test(output))
    return `The sandbox has no sudo and none of the host's sockets. If the task needs one, ${leave}`;
  if (lifts === "nothing" && NO_NETWORK.test(output))
    return `The sandbox has no network. If the task needs it, ${connect}`;
  if (lifts === "nothing" && REFUSED.test(output)) {
    return `The sandbox reaches only servers that you start with "background": true. For any other, ${connect}`;
  }
  if (!NO_ACCESS.test(output)) return undefined;
  // First, since the user sees only the start, and may want to open that path.
  const path = READ_ONLY_PATH.exec(output)?.slice(1).find(Boolean);
  return `${path ? `${path} is read-only. ` : ""}The sandbox can write only in the workspace and $TMPDIR, and cannot read credentials or secret files. If the task needs more, ${leave}`;
}
