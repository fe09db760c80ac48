import { expect, onTestFinished, test, vi } from "vitest";
import { hasTerminal } from "./output.ts";

test.each([
  [true, true, true],
  [true, undefined, false],
  [undefined, true, false],
])(
  "with a terminal on stdin (%s) and on stderr (%s), a prompt can be used: %s",
  (stdin, stderr, expected) => {
    vi.stubGlobal("process", { ...process, stdin: { isTTY: stdin }, stderr: { isTTY: stderr } });
    onTestFinished(() => vi.unstubAllGlobals());

    expect(hasTerminal()).toBe(expected);
  },
);
