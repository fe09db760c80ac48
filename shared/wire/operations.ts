import * as z from "zod";
import { hex } from "./fields.ts";

export const Health = z.object({
  status: z.literal("ok"),
  name: z.literal("gatehouse"),
  version: z.string(),
});
export type Health = z.infer<typeof Health>;

export const ResealRequest = z.strictObject({
  key_hash: hex(32).describe(
    "SHA-256 of GATEHOUSE_NEXT_SECRET_KEY, in hex. It shows that the Worker has the key that the caller holds.",
  ),
});

export const Resealing = z.object({
  resealed: z.int(),
  unreadable: z.array(z.string()).describe("Those that open under neither key, and have to be added again."),
  old_public_key: z.string().describe("The ledger's public key, before and after."),
  new_public_key: z.string(),
});
export type Resealing = z.infer<typeof Resealing>;
