import type { Context, MiddlewareHandler } from "hono";
import * as z from "zod";
import { describeIssue } from "../../shared/issues.ts";
import { MAX_JSON_DEPTH, scanJson } from "../../shared/json.ts";
import { ApiError, invalidField } from "../../shared/wire/errors.ts";

/** A body is held several times over on its way to a provider, and Cloudflare gives an isolate 128 MB. */
const MAX_BODY_BYTES = 20 * 1024 * 1024;

/** Each costs far more memory than the two bytes that it takes to send. */
const MAX_JSON_VALUES = 500_000;

/** An issue takes a kilobyte, so only in an input this small are they all looked for. */
const MAX_SEARCHED_CHARACTERS = 20_000;
const FIRST_ISSUE = { reportInput: true, abortEarly: true };

/** A refused body is read for as long as it keeps coming, up to a limit. */
const DISCARD_MS = { silence: 2000, most: 30_000 };

/** Hanging up on a client that is still sending resets its connection, and it never sees why it was refused. */
export const discardUnreadBody: MiddlewareHandler = async (c, next) => {
  await next();
  const { body } = c.req.raw;
  if (!c.res.ok && body !== null) await discard(body);
};

export async function readBody<Body>(c: Context, schema: z.ZodType<Body>): Promise<Body> {
  return validate(schema, (await readJson(c.req.raw)).value);
}

export function readQuery<Query>(c: Context, schema: z.ZodType<Query>): Query {
  // Passing over one of the values would answer another question than the one that was asked.
  const [repeated] = Object.entries(c.req.queries()).find(([, values]) => values.length > 1) ?? [];
  if (repeated !== undefined)
    throw invalidField(repeated, `"${repeated}" is given more than once. Give one value.`);
  return validate(schema, c.req.query());
}

export function validate<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input, FIRST_ISSUE);
  if (parsed.success) return parsed.data;
  const isSmall = JSON.stringify([input]).length <= MAX_SEARCHED_CHARACTERS;
  const { field, message } = describeIssue(
    (isSmall && schema.safeParse(input, { reportInput: true }).error) || parsed.error,
    schema instanceof z.ZodObject ? Object.keys(schema.shape) : [],
  );
  throw new ApiError({ code: "invalid_request", message, param: field || undefined });
}

/** Reads JSON whatever the content type says, since `curl -d` does not say. */
export async function readJson(request: Request): Promise<{ value: unknown; bytes: number }> {
  const { text, bytes } = await readText(request);
  const { depth, values } = scanJson(text);
  if (depth > MAX_JSON_DEPTH) throw malformed(`The body is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  if (values > MAX_JSON_VALUES) throw tooLarge(`${MAX_JSON_VALUES} values`);
  try {
    return { value: JSON.parse(text), bytes };
  } catch (error) {
    // V8's message can quote the body, which may hold a key.
    const place = /at position \d+/.exec(String(error))?.[0];
    throw malformed(
      bytes === 0
        ? "The body is empty; send JSON."
        : `The body is not valid JSON${place ? ` (${place})` : ""}.`,
    );
  }
}

async function readText(request: Request): Promise<{ text: string; bytes: number }> {
  const limit = `${MAX_BODY_BYTES / 1024 / 1024} MiB`;
  const declared = Number(request.headers.get("content-length"));
  if (declared > MAX_BODY_BYTES) throw tooLarge(limit);
  // HTTP holds a body to its declared length, so it can be read in one go, which is far quicker.
  if (declared > 0 && !request.headers.has("transfer-encoding")) {
    const whole = await request.arrayBuffer();
    if (whole.byteLength > MAX_BODY_BYTES) throw tooLarge(limit);
    return { text: new TextDecoder().decode(whole), bytes: whole.byteLength };
  }
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    bytes += chunk.byteLength;
    if (bytes > MAX_BODY_BYTES) throw tooLarge(limit);
    text += decoder.decode(chunk, { stream: true });
  }
  return { text: text + decoder.decode(), bytes };
}

async function discard(body: ReadableStream): Promise<void> {
  let isComing = true;
  const write = (): void => {
    isComing = true;
  };
  const ended = Promise.allSettled([body.pipeTo(new WritableStream({ write }))]);
  for (let waited = 0; isComing && waited < DISCARD_MS.most; waited += DISCARD_MS.silence) {
    isComing = false;
    await Promise.race([ended, scheduler.wait(DISCARD_MS.silence)]);
  }
}

function malformed(message: string): ApiError {
  return new ApiError({ code: "invalid_request", message });
}

function tooLarge(limit: string): ApiError {
  return new ApiError({
    code: "request_too_large",
    message: `The body is over the limit of ${limit}. Send less.`,
  });
}
