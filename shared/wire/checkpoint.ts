import * as z from "zod";
import { hex, Id, Timestamp } from "./fields.ts";

export const CHECKPOINT_FORMAT = 1;

/** A place in a token's chain: an entry's number and its hash. */
const Link = z.object({ seq: z.int().min(0), hash: z.string() });
export type Link = z.infer<typeof Link>;

/** The stretch of a token's chain that comes after `start`, up to and with `head`. */
export const Chain = z.object({
  token_id: Id,
  start: Link.describe("The last entry that was pruned. With none, `seq` is 0."),
  head: Link,
  waiting: z.int().describe("Later entries, which wait in the Account because D1 would not take them."),
});
export type Chain = z.infer<typeof Chain>;

export const Checkpoint = z.object({
  format: z.int(),
  signed_at: Timestamp,
  whole: z.boolean().describe("Every token of the gateway has a chain here."),
  until: Timestamp.nullable().describe("With a time, each head is the last entry before it."),
  chains: z.array(Chain),
  follows: z.array(Id).optional().describe("In a table of contents: the tokens whose exports come after it."),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

export const PublicKey = z.object({ algorithm: z.literal("Ed25519"), public_key: hex(32) });
export type PublicKey = z.infer<typeof PublicKey>;

/** The first line of an export. `signature` is over the RFC 8785 form of `checkpoint`. */
export const SignedCheckpoint = z.strictObject({
  checkpoint: Checkpoint,
  public_key: hex(32),
  signature: hex(64),
});
export type SignedCheckpoint = z.infer<typeof SignedCheckpoint>;

/** Until it is `done`, the same request deletes more. */
export const Pruning = z.object({ deleted: z.int(), done: z.boolean() });
export type Pruning = z.infer<typeof Pruning>;
