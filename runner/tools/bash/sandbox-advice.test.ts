import { expect, test } from "vitest";
import { sandboxAdvice } from "./sandbox-advice.ts";

test.each([
  ["npm error code EAI_AGAIN", "nothing", "network"],
  ["curl: (6) Could not resolve host: example.invalid", "nothing", "network"],
  ["go: module lookup disabled by GOPROXY=off", "nothing", "network"],
  ["connect ECONNREFUSED 127.0.0.1:5432", "nothing", "network"],
  ["Cannot connect to the Docker daemon", "nothing", "unsandboxed"],
  ["touch: cannot touch '/opt/a': Read-only file system", "network", "unsandboxed"],
  ["npm error code EAI_AGAIN", "network", undefined],
  ["cat: a: Permission denied", "sandbox", undefined],
  ["AssertionError: 1 !== 2", "nothing", undefined],
])("%s, with %s lifted, points to %s", (output, lifts, argument) => {
  expect(sandboxAdvice(output, lifts)?.match(/again with "(\w+)": true/)[1]).toBe(argument);
});

test.each([
  "Error: EROFS: read-only file system, mkdir '/home/me/.tool'",
  "OSError: [Errno 30] Read-only file system: '/home/me/.tool'",
  "mkdir: cannot create directory '/home/me/.tool': Read-only file system",
])("the path is named first: %s", (output) => {
  expect(sandboxAdvice(`Starting\n${output}\n`, "nothing")).toMatch(/^\/home\/me\/\.tool is read-only\. /);
});
