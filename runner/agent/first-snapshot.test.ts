import { expect, test, vi } from "vitest";
import { firstSnapshotOf } from "./first-snapshot.ts";

test("a first snapshot that failed is tried again, and one that worked is not", async () => {
  const journal = { state: { spans: [] }, append: vi.fn() };
  const take = vi.fn().mockRejectedValueOnce(new Error("ENOSPC")).mockResolvedValue({ id: "tree" });
  const { taken } = firstSnapshotOf(journal, { take });

  await expect(taken()).rejects.toThrow("ENOSPC");
  await Promise.all([taken(), taken()]);
  await taken();

  expect(journal.append).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ snapshot: "tree" }));
});
