import type { Context } from "hono";
import { sum } from "../../shared/sum.ts";
import type { Checkpoint, Pruning, SignedCheckpoint } from "../../shared/wire/checkpoint.ts";
import { invalidField } from "../../shared/wire/errors.ts";
import type { App } from "../env.ts";
import { accountOf, recordChange } from "../tokens/accounts.ts";
import { sign } from "./signing.ts";

/** Small enough that other queries get their turn, and few enough for one request. */
const BATCH_ROWS = 5000;
const MOST_BATCHES = 20;

const DELETE_ENTRIES = `DELETE FROM ledger WHERE n IN (
  SELECT n FROM json_each(?) CROSS JOIN ledger ON token_id = value ->> 'token_id' AND seq <= value ->> '$.head.seq'
  LIMIT ${BATCH_ROWS})`;

/** One that was widened to always stays, since grants are found through it. */
const DELETE_APPROVALS = `DELETE FROM approvals WHERE n IN (
  SELECT n FROM json_each(?) CROSS JOIN approvals ON token_id = value ->> 'token_id'
  WHERE body ->> 'expires_at' < ? AND +status NOT IN ('pending', 'approved') AND body ->> 'scope' IS NOT 'always'
  LIMIT ${BATCH_ROWS})`;

/** Deletes what an export holds, given that export's first line. So nothing goes that was not exported. */
export async function prune(c: Context<App>, { checkpoint, signature }: SignedCheckpoint): Promise<Pruning> {
  if ((await sign(c.env.GATEHOUSE_SECRET_KEY, checkpoint)).signature !== signature)
    throw invalidField(
      "signature",
      "This gateway did not sign that checkpoint. Send the first line of an export, unchanged.",
    );
  await moveStarts(c, checkpoint);

  const chains = JSON.stringify(checkpoint.chains);
  const { DB } = c.env;
  const statements = [
    DB.prepare(DELETE_ENTRIES).bind(chains),
    DB.prepare(DELETE_APPROVALS).bind(chains, checkpoint.until ?? checkpoint.signed_at),
  ];
  let deleted = 0;
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    const counts = (await DB.batch(statements)).map(({ meta }) => meta.changes);
    deleted += counts[0] ?? 0;
    if (counts.every((count) => count < BATCH_ROWS)) return { deleted, done: true };
  }
  return { deleted, done: false };
}

/** The Accounts are told first, so the ledger verifies at every moment in between. */
async function moveStarts(c: Context<App>, { chains, until }: Checkpoint): Promise<void> {
  const counts = await Promise.all(
    chains.map(({ token_id, head }) => accountOf(c.env, token_id).startChainAt(head)),
  );
  const entries = sum(counts);
  if (entries > 0) await recordChange(c, "ledger.pruned", "ledger", { entries, until });
}
