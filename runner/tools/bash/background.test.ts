import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { refusal, toolsIn } from "../tools.fixture.ts";
import { BackgroundCommands } from "./background.ts";

const IDLE = { command: "echo up; sleep 600", background: true };

test("a background command's output can be read, and it can be stopped as its result says", async () => {
  const { call, bytes } = toolsIn();
  const { ok, content } = await call("bash", {
    command: "echo $$ > pid; echo up; sleep 600",
    background: true,
  });
  const [, log, stop] = /goes to (\S+)\. To stop it: (.*)\]/.exec(content);
  expect([ok, readFileSync(log, "utf8")]).toEqual([true, "up\n"]);

  expect((await call("bash", { command: stop })).content).toMatch(/Background command .*: Stopped\]$/);
  expect(() => process.kill(Number(bytes("pid")), 0)).toThrow("ESRCH");
});

test("one that fails at once is a failure", async () => {
  expect(await toolsIn().call("bash", { command: "echo port taken; exit 3", background: true })).toEqual({
    ok: false,
    content: "port taken\n[Exit code 3]",
  });
});

test("and is one though the runner is held up between its last words and its end", async () => {
  const run = async (_command, { onOutput }) => {
    await delay(0);
    onOutput(Buffer.from("port taken"));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 410);
    await delay(10);
    return { code: 3, stopped: false };
  };
  const background = new BackgroundCommands({ run }, scratchFolder());

  expect(await background.start("serve", { signal: new AbortController().signal })).toEqual({
    ok: false,
    content: "port taken\n[Exit code 3]",
  });
});

test("a ninth is refused, with the ways to stop the others", async () => {
  const { call } = toolsIn();
  await Promise.all(Array.from({ length: 8 }, () => call("bash", IDLE)));
  expect(await call("bash", IDLE)).toMatchObject(refusal("Stop one first: rm "));
});
