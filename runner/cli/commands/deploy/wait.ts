import { setTimeout as sleep } from "node:timers/promises";
import { Health } from "../../../../shared/wire/operations.ts";
import { Api, GatewayError } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";

const PATIENCE_MS = 120_000;
const POLL_MS = 1000;

export async function waitForHealth(url: string): Promise<void> {
  await onceSpread(() => new Api({ url, token: "" }).send("GET /health", Health, { timeoutMs: 10_000 }));
}

/** A new host name, version or secret takes a while to reach all of Cloudflare, and requests fail until it has. */
export async function onceSpread<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof GatewayError)) throw error;
      if (Date.now() > deadline)
        throw new UsageError(`${error.message} Nothing is lost: run this again in a few minutes.`);
    }
    await sleep(POLL_MS);
  }
}
