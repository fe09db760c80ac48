import { cpSync } from "node:fs";
import { installation } from "../../config/installation.ts";
import { lastingFolder } from "../../workspace/temporary-folder.ts";
import { inOrder, type Script } from "./scripted-model.ts";

export const SAMPLE_CHECK = "node --test";
export const SAMPLE_TASK = `A test fails in this project. Run \`${SAMPLE_CHECK}\` to see it, then fix the code.`;

/** A new copy of the sample project, whose one failing test shows a bug. */
export function copySample(): string {
  const folder = lastingFolder("demo");
  cpSync(installation.sampleProject, folder, { recursive: true });
  return folder;
}

/** What the scripted model does about it. */
export const SAMPLE_SOLUTION: Script = inOrder(
  {
    content: "First I will see what fails.",
    calls: [{ name: "bash", arguments: { command: SAMPLE_CHECK } }],
  },
  {
    content: '"loses no cent" fails: the shares add up to 999, not 1001.',
    calls: [
      { name: "search", arguments: { pattern: "function splitBill" } },
      { name: "read_file", arguments: { path: "src/split.js" } },
    ],
  },
  {
    content: "The remainder of the division is dropped. The first people should each take a cent of it.",
    calls: [
      {
        name: "edit_file",
        arguments: {
          path: "src/split.js",
          old_string: "  return Array.from({ length: people }, () => share);",
          new_string:
            "  const leftOver = totalCents % people;\n  return Array.from({ length: people }, (_, person) => share + (person < leftOver ? 1 : 0));",
        },
      },
    ],
  },
  { content: "splitBill dropped the cents that do not divide evenly. It now hands them out, one each." },
);
