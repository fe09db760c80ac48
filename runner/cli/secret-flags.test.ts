import { afterEach, expect, test, vi } from "vitest";
import { readSecret, readUnseen } from "./secret-flags.ts";

afterEach(() => vi.unstubAllEnvs());

test("a variable's value is trimmed, and with no flag there is no secret", async () => {
  vi.stubEnv("MADE_UP", " abc\n");
  expect(await readSecret({ secretEnv: "MADE_UP" })).toBe("abc");
  expect(await readSecret({})).toBeUndefined();
});

test.each(["key", "secret"])("a %s given in place of a variable's name is not repeated", async (what) => {
  await expect(readUnseen(what, "hunter2")).rejects.toThrow(new RegExp(`^--${what}-env (?!.*hunter2)`));
});
