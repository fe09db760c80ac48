import { tryParseJson } from "../../../../shared/json.ts";
import { SignedCheckpoint } from "../../../../shared/wire/checkpoint.ts";
import { ErrorBody } from "../../../../shared/wire/errors.ts";
import type { ExportQuery } from "../../../../shared/wire/ledger.ts";
import { type Api, GatewayError } from "../../../client/api.ts";

/** More than the line takes with which a failed export ends. */
const TAIL_BYTES = 2000;

/** An export's bytes. With too many tokens for one checkpoint, it is a table of contents and an export of each. */
export async function* download(api: Api, query: ExportQuery): AsyncGenerator<Uint8Array> {
  try {
    yield* downloadOne(api, query);
  } catch (error) {
    if (!(error instanceof GatewayError && error.param === "token_id") || query.token_id) throw error;
    const contents = await api.send("GET /v1/ledger/contents", SignedCheckpoint);
    yield Buffer.from(`${JSON.stringify(contents)}\n`);
    for (const token_id of contents.checkpoint.follows ?? []) yield* downloadOne(api, { ...query, token_id });
  }
}

async function* downloadOne(api: Api, query: ExportQuery): AsyncGenerator<Uint8Array> {
  let tail = Buffer.alloc(0);
  for await (const chunk of api.download("/v1/ledger/export", query)) {
    tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    yield chunk;
  }
  const lastLine = tail.toString().split("\n").at(-2) ?? "";
  // An entry can have an `error` too, but never as its only field.
  const failure = ErrorBody.strict().safeParse(tryParseJson(lastLine)).data?.error;
  if (failure) throw new GatewayError({ ...failure, message: `The export broke off. ${failure.message}` });
}
