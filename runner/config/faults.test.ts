import { tmpdir } from "node:os";
import { afterEach, expect, test, vi } from "vitest";
import { explainFault } from "./faults.ts";

const failure = (code, path, syscall = "open") => Object.assign(new Error(code), { code, path, syscall });

afterEach(() => void vi.unstubAllEnvs());

test.each([
  [failure("EROFS", "/state/runs/a"), "holds /state is read-only. Make it writable, or set GATEHOUSE_HOME"],
  [
    failure("EACCES", "/state/runs"),
    "denied for /state/runs. Correct the owner or mode of it or its folder, or set",
  ],
  [failure("EROFS", "/state-2/a"), "holds /state-2/a is read-only. Make it writable."],
  [failure("EROFS", `${tmpdir()}/gatehouse-run-a`), "or set TMPDIR"],
  [failure("ENOSPC", undefined, "write"), "is full. Free some space"],
  [failure("ENOENT", undefined, "uv_cwd"), "The current folder has been deleted"],
  [new Error("Wrapped", { cause: failure("ENOSPC", "/state/a") }), "holds /state is full"],
])("%s is explained", (error, words) => {
  vi.stubEnv("GATEHOUSE_HOME", "/state");
  expect(explainFault(error)).toContain(words);
});

test("a temporary folder that is missing is named, but no other missing file is blamed on the machine", () => {
  vi.stubEnv("TMPDIR", "/no/such/folder");
  expect(explainFault(failure("ENOENT", "/no", "lstat"))).toContain("no temporary folder /no/such/folder");
  expect([failure("ENOENT", "/work/a"), new TypeError("A bug")].map(explainFault)).toEqual([
    undefined,
    undefined,
  ]);
});
