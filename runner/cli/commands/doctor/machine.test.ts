import { expect, test } from "vitest";
import { judgeGit } from "./machine.ts";

test.each([
  ["git version 2.9.5", "warning"],
  ["git version 2.30.2", "warning"],
  ["git version 2.31.0", "ok"],
  ["git version 2.39.5 (Apple Git-154)", "ok"],
  ["git version 3.0.0", "ok"],
])("%s is %s", (printed, status) => {
  expect(judgeGit(printed).status).toBe(status);
});
