const TIMED_OUT = 524;

/** Where workerd's `fetch` would throw, Cloudflare's answers in the server's place, with a status of its own. */
const EDGE_STATUSES: Record<number, string> = {
  520: "got no valid answer",
  521: "was refused the connection",
  522: "could not connect in time",
  523: "found no route to the host",
  [TIMED_OUT]: "stopped waiting for an answer",
  525: "could not agree on TLS",
  526: "does not trust the certificate",
  530: "could not resolve the host's name",
};

const IP_ADDRESS = /^[\d.]+$|^\[/;

/** Cloudflare did not get the server's answer. The message quotes nothing of the request. */
export class EdgeError extends Error {
  /** The server has the request, and may still be working on it. */
  readonly timedOut: boolean;

  constructor(what: string, status: number) {
    super(`Cloudflare ${what}`);
    this.timedOut = status === TIMED_OUT;
  }
}

/**
 * The Worker's one way out, which behaves on Cloudflare as it does on workerd: it gives the server's own answer, never
 * a cached one, or throws. No redirect is followed, since that would take a secret to a place that no admin chose.
 */
export async function fetchOutside(
  url: string | URL,
  init: Pick<RequestInit, "method" | "headers" | "body" | "signal">,
): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual", cache: "no-store" });
  const what = response.ok ? undefined : edgeFailure(new URL(url), response);
  if (what === undefined) return response;
  await response.body?.cancel();
  throw new EdgeError(what, response.status);
}

/** Words to follow "could not be reached". Any other error's message can quote the URL, and a secret with it. */
export function edgeReason(error: unknown): string {
  return error instanceof EdgeError ? ` (${error.message})` : "";
}

function edgeFailure({ hostname }: URL, { status, headers }: Response): string | undefined {
  const isRefusedAddress =
    status === 403 && IP_ADDRESS.test(hostname) && headers.get("server") === "cloudflare";
  return isRefusedAddress
    ? "lets no Worker call an IP address, so give the host a name"
    : EDGE_STATUSES[status];
}
