import type { Notice } from "../../shared/wire/webhooks.ts";
import { edgeReason, fetchOutside } from "../http/outbound.ts";
import type { Setback } from "../objects/job-queue.ts";
import { signedHeaders } from "./signature.ts";
import type { Target } from "./store.ts";

const TIMEOUT_S = 15;
const MAX_RETRY_AFTER_S = 3600;

export interface Failure extends Setback {
  /** Never quotes the URL or the answer. */
  why: string;
}

/** One try. A redirect is a failure, so an event goes only where an admin said. */
export async function sendNotice({ url, secret }: Target, notice: Notice): Promise<Failure | undefined> {
  const body = JSON.stringify(notice);
  const headers = {
    "content-type": "application/json",
    ...signedHeaders(secret, { id: notice.id, body }, Date.now()),
  };
  const signal = AbortSignal.timeout(TIMEOUT_S * 1000);
  try {
    const response = await fetchOutside(url, { method: "POST", headers, body, signal });
    await response.body?.cancel();
    if (response.ok) return undefined;
    const retryAfterS = Math.min(Number(response.headers.get("retry-after")) || 0, MAX_RETRY_AFTER_S);
    return { why: `It answered HTTP ${response.status}.`, retryAfterS };
  } catch (error) {
    return {
      why: signal.aborted
        ? `It did not answer in ${TIMEOUT_S} s.`
        : `It could not be reached${edgeReason(error)}.`,
    };
  }
}
