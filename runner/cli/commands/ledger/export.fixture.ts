import { generateKeyPairSync, sign } from "node:crypto";
import { canonicalJson, GENESIS_HASH, hashJson } from "../../../../shared/hash.ts";
import { CHECKPOINT_FORMAT, type Checkpoint } from "../../../../shared/wire/checkpoint.ts";

const TOKEN = "tok_a";
const TIME = "2026-01-01T00:00:00.000Z";

/** One token's chain, signed with a key that is made for it. */
export function madeUpExport(entries: number): { lines: string[]; key: string } {
  const start = { seq: 0, hash: GENESIS_HASH };
  let head = start;
  const lines = Array.from({ length: entries }, () => {
    const content = {
      kind: "action",
      tool: "bash",
      arguments: { command: "ls café ".repeat(20) },
      cost_usd: 0.5,
    };
    const entry = { token_id: TOKEN, seq: head.seq + 1, ts: TIME, ...content, prev_hash: head.hash };
    head = { seq: entry.seq, hash: hashJson(entry) };
    return JSON.stringify({ ...entry, hash: head.hash });
  });
  const chains = [{ token_id: TOKEN, start, head, waiting: 0 }];
  const checkpoint: Checkpoint = {
    format: CHECKPOINT_FORMAT,
    signed_at: TIME,
    whole: true,
    until: null,
    chains,
  };
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = Buffer.from(publicKey.export({ format: "jwk" }).x ?? "", "base64url").toString("hex");
  const signature = sign(null, Buffer.from(canonicalJson(checkpoint)), privateKey).toString("hex");
  return { lines: [JSON.stringify({ checkpoint, public_key: key, signature }), ...lines], key };
}
