import { Hono } from "hono";
import { hashText } from "../../shared/hash.ts";
import { conflict } from "../../shared/wire/errors.ts";
import { type Resealing, ResealRequest } from "../../shared/wire/operations.ts";
import type { App } from "../env.ts";
import { readBody } from "../http/input.ts";
import { publicKey } from "../ledger/signing.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow } from "../tokens/auth.ts";
import { resealAll } from "./reseal.ts";

export const secretRoutes = new Hono<App>().post("/secrets/reseal", allow("admin"), async (c) => {
  const { key_hash } = await readBody(c, ResealRequest);
  const { GATEHOUSE_SECRET_KEY: current, GATEHOUSE_NEXT_SECRET_KEY: next } = c.env;
  if (next === undefined || hashText(next) !== key_hash) {
    throw conflict(
      `The Worker's secret GATEHOUSE_NEXT_SECRET_KEY ${next ? "has another hash" : "is not set"}, so nothing was resealed.`,
    );
  }
  const resealing: Resealing = {
    ...(await resealAll(c.env)),
    old_public_key: (await publicKey(current)).public_key,
    new_public_key: (await publicKey(next)).public_key,
  };
  await recordChange(c, "secrets.resealed", "GATEHOUSE_SECRET_KEY", resealing);
  return c.json(resealing);
});
