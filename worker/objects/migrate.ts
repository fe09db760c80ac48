import { whyTooNew } from "../../shared/newer-format.ts";

/**
 * Brings a Durable Object's storage up to date: step n takes it from version n to n + 1.
 * `begin` runs in the same commit, the first time only.
 */
export function migrateStorage(
  storage: DurableObjectStorage,
  { noun, steps, begin }: { noun: string; steps: string[]; begin(): void },
): void {
  const version = storage.kv.get<number>("version") ?? 0;
  const tooNew = whyTooNew(`The storage of this ${noun}`, version, steps.length);
  if (tooNew) throw new Error(tooNew);
  if (version === steps.length) return;
  storage.transactionSync(() => {
    for (const step of steps.slice(version)) storage.sql.exec(step);
    if (version === 0) begin();
    storage.kv.put("version", steps.length);
  });
}
