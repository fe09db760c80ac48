import { expect, test } from "vitest";
import { Progress } from "./progress.ts";

/** What a log shows of a command that ended with this result. */
function logged(source: string, ok: boolean, content: string): string[] {
  let text = "";
  const progress = new Progress({ isTTY: false, write: (more) => (text += more) });
  const call = { function: { name: "bash", arguments: '{"command": "pytset"}' } };
  progress.show({ type: "action_proposed", source, action: { action_id: "a", tool_call: call } });
  progress.show({
    type: "action_finished",
    action_id: "a",
    result: { ok, content, details: { kind: "command" } },
  });
  return text.trimEnd().split("\n").slice(1);
}

test.each(["check", "verifier"])("a log shows why a %s failed", (source) => {
  expect(logged(source, false, "bash: pytset: command not found\n[Exit code 127]")).toEqual([
    "  │ bash: pytset: command not found",
    "  ✗ Exit code 127",
  ]);
});

test("it shows only the end, and nothing of a check that passed or of another command", () => {
  const content = `${"early\n".repeat(50)}last\n[Exit code 1]`;
  expect(logged("check", false, content).slice(9)).toEqual(["  │ last", "  ✗ Exit code 1"]);
  expect(logged("check", true, content)).toEqual([]);
  expect(logged("hook", false, content)).toEqual(["  ✗ Exit code 1"]);
});
