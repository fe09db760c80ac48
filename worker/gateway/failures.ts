import { field, isJsonObject } from "../../shared/json.ts";
import { MASK, maskSecrets } from "../../shared/mask.ts";
import { ApiError, type Problem } from "../../shared/wire/errors.ts";
import { toProblem } from "../http/errors.ts";
import { Fault, type FaultDetails } from "./normalise/fault.ts";

/** `retry`: it may pass. `fall back`: another route may work. `larger window`: only such a route can. `stop`: none will. */
type Next = "retry" | "fall back" | "larger window" | "stop";

/** Why an attempt failed, in words fit for the client and the ledger, and what can be done about it. */
export class ProviderFailure extends ApiError {
  readonly next: Next;
  /** The provider may have been working on it, even if nothing came. */
  readonly mayBeBilled: boolean;

  constructor(problem: Problem, next: Next, mayBeBilled = false) {
    super(problem);
    this.next = next;
    this.mayBeBilled = mayBeBilled;
  }
}

interface Source {
  providerId: string;
  baseUrl: string;
  key: string | undefined;
  wasCalled: boolean;
  stoppedBy: Problem | undefined;
  hasAccepted: boolean;
}

const OVERFLOW =
  /context[_ ]length[_ ]exceeded|exceed_context_size|maximum context length|context[_ ]window[_ ](limit|exceeded)|exceeds the (available )?context|longer than the model's context|prompt (is )?too long|exceeded model token limit|token length too long|input token count.{0,40}exceeds|"code":"?(1261|5021)\b/i;
const NO_BALANCE =
  /insufficient[_ ](balance|quota|credits|funds)|exceeded_current_quota|"code":"?(1113|3036)\b/i;
const NO_SUCH_MODEL = /model_(decommissioned|not_found|not_available)|invalid_model/;
const RATE_LIMIT = /rate[_ ]limit/i;
const BAD_KEY = /api[_ ]key[_ ](is )?(not valid|invalid)|(invalid|incorrect)[_ ]api[_ ]key/i;

/** Groq rejects a reply whose tool call is malformed. The next sample may be fine. */
const BAD_SAMPLE = /tool_use_failed/;

const MAX_QUOTED_CHARACTERS = 400;

/** A part of a host's name or a path that is long enough to be a secret. Error pages often repeat both. */
const LONG_URL_PART = /[^/.:]{12,}/g;

/** Only an admin may see the URL. */
export const CHECK_URL = "An admin can check its base_url, which `gatehouse providers` shows";

export function explainFailure(error: unknown, source: Source): ProviderFailure {
  if (source.stoppedBy) return new ProviderFailure(source.stoppedBy, "stop", source.wasCalled);
  if (error instanceof Fault) return classify(error.details, source);
  // A key that cannot be decrypted is this route's trouble. Anything else is our own.
  return new ProviderFailure(
    toProblem(error),
    error instanceof ApiError ? "fall back" : "stop",
    source.hasAccepted,
  );
}

function classify(fault: FaultDetails, source: Source): ProviderFailure {
  const name = `Provider "${source.providerId}"`;
  switch (fault.kind) {
    case "malformed":
    case "runaway": {
      const next = fault.kind === "runaway" ? "fall back" : "retry";
      return new ProviderFailure(
        { code: "provider_error", message: `${name} ${quote(fault.detail, source)}.` },
        next,
        source.hasAccepted,
      );
    }
    case "timeout": {
      const [what, setting] = fault.afterFirstToken
        ? ["went silent in mid-reply", "idle_timeout_s"]
        : ["did not start to answer in time", "first_token_timeout_s"];
      const message = `${name} ${what}. If it is only slow, raise its ${setting}.`;
      return new ProviderFailure({ code: "provider_timeout", message }, "fall back", true);
    }
    case "edge timeout": {
      const message = `${name} did not start to answer in the two minutes that Cloudflare waits. For a long reply, set "stream".`;
      return new ProviderFailure({ code: "provider_timeout", message }, "fall back", true);
    }
    case "error":
      return classifyError(fault, name, source);
  }
}

function classifyError(
  fault: FaultDetails & { kind: "error" },
  name: string,
  source: Source,
): ProviderFailure {
  const error = innermostError(fault.body);
  // Only these fields are the provider's own words. Others quote the model or the client, who may say anything.
  const labels = JSON.stringify({ code: field(error, "code"), type: field(error, "type") });
  const text = [labels, messageIn(error), field(field(error, "metadata"), "raw")].join(" ");
  const status = fault.status ?? statusIn(error);
  const said = quote(messageIn(error) ?? JSON.stringify(error) ?? "", source);
  const failure = (next: Next, what: string, extra: Partial<Problem> = {}): ProviderFailure =>
    new ProviderFailure({ code: "provider_error", message: `${name} ${what}`, ...extra }, next);

  if (status >= 300 && status < 400) {
    return failure(
      "fall back",
      `answered with a redirect (HTTP ${status}), which is never followed. Check its base_url.`,
    );
  }
  // Such errors often quote part of the key, so none of their text is passed on.
  if (status === 401 || BAD_KEY.test(text)) {
    return failure(
      "fall back",
      `rejected the gateway's key (HTTP ${status}). An admin must give it a valid one.`,
    );
  }
  if (status === 402 || NO_BALANCE.test(text)) {
    return failure(
      "fall back",
      `says that its account has no balance (HTTP ${status}). An admin must top it up.`,
    );
  }
  if (OVERFLOW.test(text)) {
    const what = `says that the conversation is too long for the model: ${said}`;
    return failure("larger window", what, { code: "context_length_exceeded", param: "messages" });
  }
  const retryAfterS = secondsIn(fault.retryAfter);
  if (status === 429 || RATE_LIMIT.test(labels)) {
    // A 413 of this kind is one request over a per-minute limit, which no wait will cure.
    const extra = { code: "rate_limited", retryAfterS: retryAfterS ?? 0.25 } as const;
    return failure(status === 413 ? "fall back" : "retry", `is limiting the rate: ${said}`, extra);
  }
  if (status >= 500 || status === 408 || status === 409 || BAD_SAMPLE.test(labels)) {
    return failure("retry", `failed (HTTP ${status}): ${said}`, { retryAfterS });
  }
  if (status === 413)
    return failure("stop", `refused the request's size: ${said}`, { code: "request_too_large" });
  if ((status === 400 || status === 422) && !NO_SUCH_MODEL.test(labels))
    return failure("stop", `refused the request: ${said}`, { code: "invalid_request" });
  if (status === 404)
    return failure("fall back", `has no such path or model (HTTP 404). ${CHECK_URL}. It said: ${said}`);
  return failure("fall back", `refused (HTTP ${status}): ${said}`);
}

/** Providers wrap an error in `error`, in `errors`, in an array, or in nothing. */
function innermostError(body: unknown): unknown {
  const [first] = Array.isArray(body) ? body : [body];
  if (!isJsonObject(first)) return first;
  const inner = first.error ?? first.errors;
  return typeof inner === "object" && inner !== null ? innermostError(inner) : first;
}

/** An error inside a 200 may name the status that it would have had. */
function statusIn(error: unknown): number {
  const code = isJsonObject(error) ? Number(error.status_code ?? error.code) : Number.NaN;
  return code >= 400 && code < 600 ? code : 500;
}

function messageIn(error: unknown): string | undefined {
  const candidates = isJsonObject(error) ? [error.message, error.error, error.detail] : [error];
  return candidates.find((candidate) => typeof candidate === "string");
}

function secondsIn(retryAfter: string | null | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = /^[\d.]+$/.test(retryAfter)
    ? Number(retryAfter)
    : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}

function quote(text: string, { key, baseUrl }: Source): string {
  const secrets = [...(key ? [key] : []), ...(baseUrl.match(LONG_URL_PART) ?? [])];
  const scrubbed = maskSecrets(secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text))
    .replace(/\s+/g, " ")
    .trim();
  return scrubbed.slice(0, MAX_QUOTED_CHARACTERS) || "no reason given";
}
