import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { tryLock } from "./lock.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, rmSync: vi.fn(fs.rmSync) };
});

test("letting go of a lock does not fail because its folder has become read-only", () => {
  const release = tryLock(`${scratchFolder()}/lock`);
  const failWith = (code) =>
    vi.mocked(rmSync).mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  failWith("EROFS");
  expect(release).not.toThrow();
  failWith("EIO");
  expect(release).toThrow("EIO");
});
