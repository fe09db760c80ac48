/**
 * Brings a Durable Object's storage up to date: step n takes it from version n to n + 1.
 * `begin` runs in the same commit, the first time only.
 */
export function migrateStorage(
  storage: DurableObjectStorage,
  { noun, steps, begin }: { noun: string; steps: string[]; begin(): void },
): void {
  const version = storage.kv.get<number>("version") ?? 0;
  if (version > steps.length) {
    throw new Error(
      `This ${noun} was written by a newer Gatehouse (format ${version}). Deploy that version again.`,
    );
  }
  if (version === steps.length) return;
  storage.transactionSync(() => {
    for (const step of steps.slice(version)) storage.sql.exec(step);
    if (version === 0) begin();
    storage.kv.put("version", steps.length);
  });
}
