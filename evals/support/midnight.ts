import { setTimeout as sleep } from "node:timers/promises";

const DAY_MS = 86_400_000;
const MARGIN_MS = 20_000;

/** For calls that must fall in one day or month of the gateway's clock. Just before midnight UTC, it waits that out. */
export async function clearOfMidnight(): Promise<void> {
  while (DAY_MS - (Date.now() % DAY_MS) < MARGIN_MS) await sleep(100);
}
