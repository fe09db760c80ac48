import { ApiError } from "../../shared/wire/errors.ts";
import { selectNumber } from "../objects/select.ts";
import type { Shelves } from "./storage.ts";

/**
 * Makes a call, but never before the time that the platform last asked for in that lane: a chat, or the updates.
 * It waits and tries again if that ends by `patientUntil`, and otherwise fails with the time that is left.
 */
export async function paced<Value>(
  shelves: Shelves,
  { lane, patientUntil = 0 }: { lane: string; patientUntil?: number },
  call: () => Promise<Value>,
): Promise<Value> {
  for (;;) {
    const until = selectNumber(shelves, "SELECT until FROM pauses WHERE lane = ?", lane);
    const waitMs = until - Date.now();
    if (waitMs > 0 && until > patientUntil) throw tooSoon(Math.ceil(waitMs / 1000));
    if (waitMs > 0) await scheduler.wait(waitMs);
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError && error.problem.retryAfterS)) throw error;
      const next = Date.now() + error.problem.retryAfterS * 1000;
      shelves.sql.exec("INSERT OR REPLACE INTO pauses VALUES (?, ?)", lane, next);
    }
  }
}

function tooSoon(retryAfterS: number): ApiError {
  const message = `The chat service wants the bot to slow down. Try again in ${retryAfterS} s.`;
  return new ApiError({ code: "channel_error", message, retryAfterS });
}
