/** Bad usage or configuration. The message is one line that says what to do, and the command exits 2. */
export class UsageError extends Error {}

/** The user pressed Ctrl-C, and needs no telling. */
export class Cancelled extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT` or `ECONNREFUSED` behind an error, however deeply it is wrapped. */
export function systemCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("code" in error && typeof error.code === "string" && /^E[A-Z_]+$/.test(error.code)) return error.code;
  return systemCodeOf(error.cause);
}

/** Why a request got no answer. `fetch` itself says only that it failed, and keeps the reason in its cause. */
export function whyUnreachable(error: unknown): string {
  return systemCodeOf(error) ?? messageOf(error instanceof Error ? (error.cause ?? error) : error);
}
