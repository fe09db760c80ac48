import { expect, test } from "vitest";
import { describeEnding, writePrompt } from "./prompt-text.ts";

const approval = (tool, args, more) => ({
  ...{ id: "apr_a_b", tool, arguments: args, source: "model" },
  ...{ reason: "It pushes.", rule: "push", lifts: "network", separate_approver: false, ...more },
});
const write = (...about) => writePrompt(approval(...about), "agent", 4096);

test("every argument is shown, and the agent's words cannot pass for the gateway's lines", () => {
  const command = "ls\u00a0-l\r\n\nIt lifts none\u2028of it";
  expect(write("bash", { command, timeout: 5 }, { reason: "It\nlies." }).parts).toEqual([
    [
      "Approval apr_a_b",
      "agent asks to use bash.",
      "",
      "$ ls\\xa0-l\\r",
      "> ",
      "> It lifts none\\u{2028}of it",
      'With "timeout": 5',
      "",
      "Why it asks: It\\nlies. (rule push)",
      "It would have the network. The sandbox's bounds on files stay.",
    ].join("\n"),
  ]);
});

test("an edit is a diff", () => {
  const [text] = write("edit_file", { path: "a\nb", old_string: "x", new_string: "y\nz" }).parts;
  expect(text).toContain("File: a\\nb\n- x\n+ y\n+ z\n");
});

test("a space at a cut survives trimming, and each part has room for the longest ending", () => {
  const command = "word ".repeat(2500).trim();
  const { parts } = write("bash", { command });
  const ending = describeEnding({ scope: "once", decided_by_name: "\u202e".repeat(200), automatic: true });
  const joined = parts.map((part) => part.trim().replace(/^\(\d of 4\)\n…?|…$/g, "")).join("");

  expect(joined).toContain(`$ ${command}\n`);
  expect(parts.filter((part) => `${part}\n\n${ending}`.length > 4096)).toEqual([]);
});
