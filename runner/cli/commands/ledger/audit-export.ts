import { createPublicKey, verify } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { Audit, type Fault, UNSIGNED } from "../../../../shared/audit.ts";
import { canonicalJson } from "../../../../shared/hash.ts";
import { field, tryParseJson } from "../../../../shared/json.ts";
import { whyTooNew } from "../../../../shared/newer-format.ts";
import { CHECKPOINT_FORMAT, SignedCheckpoint } from "../../../../shared/wire/checkpoint.ts";
import { UsageError } from "../../../config/errors.ts";
import { savedLines } from "../../../config/saved-text.ts";

export interface Findings {
  fault: Fault | undefined;
  /** How many were found sound. */
  entries: number;
  chains: number;
  waiting: number;
  checkpoints: SignedCheckpoint[];
}

/** Checks a JSON Lines export, in constant memory. With no `trustedKey`, each checkpoint is held to the key that it names. */
export async function auditExport(
  bytes: AsyncIterable<Uint8Array>,
  trustedKey: string | undefined,
): Promise<Findings> {
  const audit = new Audit();
  const checkpoints: SignedCheckpoint[] = [];
  for await (const line of savedLines(bytes)) {
    if (line.trim() === "") continue;
    const json = tryParseJson(line);
    if (field(json, "checkpoint") === undefined) {
      if (checkpoints.length === 0) break;
      audit.add(line, json);
      continue;
    }
    const signed = readCheckpoint(json, trustedKey ?? checkpoints[0]?.public_key);
    if (typeof signed === "string") {
      audit.fail({ kind: "unsigned", entry_id: null, message: signed });
      break;
    }
    checkpoints.push(signed);
    audit.begin(signed.checkpoint);
  }
  const { entries, chains } = audit;
  return {
    fault: audit.finish() ?? (checkpoints.length === 0 ? UNSIGNED : undefined),
    entries,
    chains: chains.length,
    waiting: chains.reduce((sum, { waiting }) => sum + waiting, 0),
    checkpoints,
  };
}

export function openExport(file: string): AsyncIterable<Uint8Array> {
  if (file === "-") return process.stdin;
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() === false) return createReadStream(file);
  throw new UsageError(`There is no file ${file}. Give the path of a JSON Lines export.`);
}

/** The checkpoint, or a sentence on why it cannot be trusted. */
function readCheckpoint(json: unknown, trustedKey: string | undefined): SignedCheckpoint | string {
  const written = field(json, "checkpoint");
  const tooNew = whyTooNew("It", field(written, "format"), CHECKPOINT_FORMAT);
  if (tooNew) return tooNew;
  const signed = SignedCheckpoint.safeParse(json).data;
  if (signed === undefined) return "Its checkpoint is damaged.";
  if (trustedKey !== undefined && signed.public_key !== trustedKey) {
    return `It is signed with the key ${signed.public_key}, and not ${trustedKey}. If it is from another gateway, or from before the secret key was changed, give the right one with --key.`;
  }
  const x = Buffer.from(signed.public_key, "hex").toString("base64url");
  const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
  const holds = verify(
    null,
    Buffer.from(canonicalJson(Object(written))),
    key,
    Buffer.from(signed.signature, "hex"),
  );
  return holds ? signed : "Its checkpoint was changed: the signature does not match.";
}
