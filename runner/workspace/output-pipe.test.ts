import { closeSync, writeSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { openOutputPipe } from "./output-pipe.ts";
import { scratchFolder } from "./scratch.fixture.ts";

/** Stands in for a socket on macOS, which is never told of a named pipe's end. This one is told nothing at all. */
vi.mock("node:net", async () => ({
  Socket: class extends (await import("node:events")).EventEmitter {
    constructor({ fd }) {
      super();
      this.fd = fd;
    }

    destroy() {
      this.destroyed = true;
      closeSync(this.fd);
      this.emit("close");
    }
  },
}));

afterEach(() => vi.useRealTimers());

test("a pipe's end is found without an event, and without waiting as if for a daemon", async () => {
  const chunks = [];
  const pipe = await openOutputPipe(scratchFolder(), (chunk) => chunks.push(chunk));
  writeSync(pipe.writer, "last words");
  // The wait for a daemon now never ends.
  vi.useFakeTimers({ toFake: ["setTimeout"] });

  await pipe.close();

  expect(Buffer.concat(chunks).toString()).toBe("last words");
});
