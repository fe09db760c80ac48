import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";

const PROGRAM = `
  import { execa } from "execa";
  import { stopSignal } from "./stop-signals.ts";
  const interrupt = () => process.kill(process.pid, "SIGINT");
  stopSignal().onabort = () => setImmediate(() => process.stdout.write("winding down", interrupt));
  execa("cat");
  interrupt();
`;

test("the first Ctrl-C lets the process wind down, even while it has a child, and the second ends it", async () => {
  const stdin = { contents: PROGRAM, resolveDir: import.meta.dirname };
  const [{ text }] = buildSync({ stdin, bundle: true, platform: "node", write: false }).outputFiles;
  expect(await execa(process.execPath, { input: text, reject: false })).toMatchObject({
    stdout: "winding down",
    signal: "SIGINT",
  });
});
