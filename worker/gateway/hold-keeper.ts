import type { Problem } from "../../shared/wire/errors.ts";
import { HOLD_LIFETIME_MS } from "../account/holds.ts";
import type { AccountStub } from "../tokens/stub.ts";

/** Three renewals in a row can fail before the hold is lost. */
const RENEW_EVERY_MS = HOLD_LIFETIME_MS / 4;

/** Renews a hold until stopped. `onRefused` is told why, if the Account will not have the call go on. */
export function keepHold(
  account: AccountStub,
  holdId: string,
  onRefused: (problem: Problem) => void,
): { stop(): void } {
  const timer = setInterval(async () => {
    try {
      const answer = await account.renew(holdId);
      if (!answer.ok) onRefused(answer.problem);
    } catch (error) {
      console.error("A hold could not be renewed.", error);
    }
  }, RENEW_EVERY_MS);
  return { stop: () => clearInterval(timer) };
}
