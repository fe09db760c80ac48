import type { Order } from "../../../shared/wire/capabilities.ts";
import { conflict } from "../../../shared/wire/errors.ts";
import type { RequestTemplate } from "../../../shared/wire/request-template.ts";
import { noReply, type Sighting } from "../../account/executions.ts";
import type { Env } from "../../env.ts";
import { toProblem } from "../../http/errors.ts";
import { findRow, secretOf } from "../store.ts";
import { send } from "./send.ts";

/** Sends what the gate released. A failure before the request leaves is a refusal, so nobody wonders if it arrived. */
export function carryOut(env: Env, order: Order): Promise<Sighting> {
  return serviceFor(env, order).then(
    ({ request, secret }) => send(request, order.arguments, secret),
    (error) => noReply("refused", `Nothing was sent. ${toProblem(error).message}`),
  );
}

/** Throws unless the capability is still the one that the gate judged. That is read from D1, never from a cache. */
async function serviceFor(env: Env, order: Order): Promise<{ request: RequestTemplate; secret: string }> {
  const row = await findRow(env, order.capability);
  const request = row?.definition?.request;
  if (!row?.enabled || request === undefined || row.revision !== order.revision)
    throw conflict(`${order.capability} has been changed, disabled or removed since this call was judged.`);

  const secret = await secretOf(env, row);
  if (secret === undefined)
    throw conflict("Its secret cannot be decrypted; GATEHOUSE_SECRET_KEY may have changed. Add it again.");
  return { request, secret };
}
