import { expect, test } from "vitest";
import { runProgram } from "./run-program.ts";

function* endless() {
  for (;;) yield Buffer.alloc(65_536);
}

test("bytes go in and come out unchanged, and nothing of our environment does", async () => {
  const input = [Buffer.from([0, 255, 10]), "é\n"];
  expect(await runProgram("/bin/sh", ["-c", 'printf "$HOME"; cat'], { input })).toEqual(
    Buffer.from([0, 255, 10, 0xc3, 0xa9, 10]),
  );
});

test("a program that fails before it has read its input is reported by its own complaint", async () => {
  await expect(
    runProgram("/bin/sh", ["-c", "echo full >&2; exit 3"], { input: endless() }),
  ).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringMatching(/\(exit code 3\)\. full$/),
  });
});

test("input that cannot be made is a failure, and not a shorter input", async () => {
  function* input() {
    yield "some";
    throw new Error("unreadable");
  }
  await expect(runProgram("/bin/cat", [], { input: input() })).rejects.toThrow("unreadable");
});

test("a program that is not there", async () => {
  await expect(runProgram("/no/such/program", [])).rejects.toMatchObject({ code: "ENOENT" });
});

test("a program is in a process group of its own, which Ctrl-C at the terminal does not reach", async () => {
  expect(String(await runProgram("/bin/sh", ["-c", "kill -0 -$$ && echo apart"]))).toBe("apart\n");
});
