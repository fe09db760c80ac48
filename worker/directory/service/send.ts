import { concatBytes } from "@noble/hashes/utils.js";
import type { JsonObject } from "../../../shared/json.ts";
import type { RequestTemplate } from "../../../shared/wire/request-template.ts";
import { noReply, type Sighting } from "../../account/executions.ts";
import { edgeReason, fetchOutside } from "../../http/outbound.ts";
import { fillRequest } from "./request.ts";
import { longestSpelling, scrub } from "./scrub.ts";

const DEFAULT_TIMEOUT_S = 30;
const MAX_REPLY_BYTES = 20_000;

/** Sends the request once. */
export async function send(template: RequestTemplate, args: JsonObject, secret: string): Promise<Sighting> {
  const { url, ...init } = fillRequest(template, args, secret);
  const timeoutS = template.timeout_s ?? DEFAULT_TIMEOUT_S;
  const signal = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
  // An error's own message can quote the URL, and the secret with it.
  const cause = (): string => (signal.aborted ? `took over ${timeoutS} s` : "failed");
  const response = await fetchOutside(url, { ...init, signal }).catch(edgeReason);
  if (typeof response === "string")
    return noReply(
      "unknown",
      `The connection to ${url.origin} ${cause()}${response}. The request may have arrived.`,
    );

  const margin = longestSpelling(secret);
  const { bytes, broke } = await readStart(response, MAX_REPLY_BYTES + margin);
  // Where a reply broke off, its last bytes may be the start of the secret.
  const kept = Math.min(MAX_REPLY_BYTES, broke ? Math.max(0, bytes.length - margin) : bytes.length);
  const end = new TextDecoder().decode(bytes.subarray(0, kept), { stream: kept < bytes.length }).length;
  const isRedirect = response.status >= 300 && response.status < 400;
  const redirect = isRedirect ? "The service answered with a redirect, which is never followed." : null;
  return {
    status: response.ok ? "ok" : "failed",
    http_status: response.status,
    body: scrub(new TextDecoder().decode(bytes), secret, end),
    truncated: broke || kept < bytes.length,
    error: broke ? `Reading the reply ${cause()}.` : redirect,
  };
}

async function readStart({ body }: Response, limit: number): Promise<{ bytes: Uint8Array; broke: boolean }> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  let broke = false;
  try {
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > limit) break;
    }
  } catch {
    broke = true;
  }
  return { bytes: concatBytes(...chunks).subarray(0, limit + 1), broke };
}
