import type { Order } from "../../../shared/wire/capabilities.ts";
import { noReply, type Sighting } from "../../account/executions.ts";
import type { Env } from "../../env.ts";
import { entryOf } from "../entries.ts";
import { findRow, secretOf } from "../store.ts";
import { send } from "./send.ts";

/** Sends what the gate released, if the capability is still the one that it judged. That is read from D1, never from a cache. */
export async function carryOut(env: Env, order: Order): Promise<Sighting> {
  const refuse = (why: string): Sighting => noReply("refused", `Nothing was sent. ${why}`);
  const row = await findRow(env, order.capability);
  const entry = row?.definition ? entryOf(row, row.definition) : undefined;
  if (!row?.enabled || entry?.service?.revision !== order.revision)
    return refuse(`${order.capability} has been changed, disabled or removed since this call was judged.`);

  const secret = await secretOf(env, row);
  if (secret === undefined)
    return refuse("Its secret cannot be decrypted; GATEHOUSE_SECRET_KEY may have changed. Add it again.");
  return send(entry.service.request, order.arguments, secret);
}
