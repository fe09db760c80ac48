import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auditExport, openExport } from "../../../runner/cli/commands/ledger/audit-export.ts";
import { madeUpExport } from "../../../runner/cli/commands/ledger/export.fixture.ts";
import { madeUpJournal } from "../../../runner/journal/journal.fixture.ts";
import { journalPath, listRuns, readJournal, runFolder } from "../../../runner/journal/stored-runs.ts";
import { OutputCapture } from "../../../runner/tools/bash/output-capture.ts";
import { replaceText } from "../../../runner/tools/files/replace.ts";
import { readTests } from "../../../runner/verify/ecosystems/index.ts";
import { compareTests } from "../../../runner/verify/weakening/tests.ts";
import { surveyRepository } from "../../../runner/workflows/scribe/survey/survey.ts";
import { makeRepository } from "../runner/repositories.ts";
import { type Job, times } from "./job.ts";

const RUNS_SHOWN = 20;

export const RUNNER_JOBS: Record<string, Job> = {
  edit: {
    unit: "lines in the file",
    usual: 20_000,
    async prepare(size) {
      const text = times(size, (place) => `\tconst value${place} = compute(${place});\r\n`).join("");
      const edit = {
        old_string: `  const value${size - 1} = compute(${size - 1});`,
        new_string: "  done();",
      };
      return { perform: async () => replaceText(text, edit).text.endsWith("\tdone();\r\n") };
    },
  },
  output: {
    unit: "lines of a check",
    usual: 20_000,
    async prepare(size) {
      const lines = times(
        100,
        (place) => `\x1b[32mok\x1b[0m ${place} - sums the numbers that it is given\n`,
      ).join("");
      const folder = scratchFolder();
      const perform = async (): Promise<boolean> => {
        const capture = new OutputCapture(folder, () => undefined);
        for (let sent = 0; sent < size; sent += 100) capture.add(Buffer.from(lines));
        const tests = readTests(`${lines.repeat(size / 100)}# pass ${size}\n`);
        return capture.finish().endsWith("given") && tests?.passed === size;
      };
      return { perform };
    },
  },
  tests: {
    unit: "test files moved",
    usual: 200,
    async prepare(size) {
      const counts = { added: 0, removed: 0 };
      const edits = times(size, (file) => {
        const text = times(10, (test) => `it("${file} ${test}", () => {\n  expect(f()).toBe(1);\n});\n`).join(
          "",
        );
        return [
          { path: `a/${file}.test.js`, status: "deleted", before: text, after: "", ...counts } as const,
          { path: `b/${file}.test.js`, status: "added", before: "", after: text, ...counts } as const,
        ];
      }).flat();
      return { perform: async () => compareTests(edits).moves.length === size };
    },
  },
  journal: {
    unit: "steps, on resume",
    usual: 200,
    async prepare(size) {
      const home = homeWith(1, size);
      return { perform: async () => readJournal(home, "run_a_0").state.steps === size };
    },
  },
  runs: {
    unit: "runs, latest read",
    usual: 200,
    async prepare(size) {
      const home = homeWith(size, 10);
      const latest = (): string[] =>
        listRuns(home)
          .slice(0, RUNS_SHOWN)
          .map(({ id }) => id);
      return { perform: async () => latest().every((id) => readJournal(home, id).state.steps === 10) };
    },
  },
  export: {
    unit: "entries verified",
    usual: 2000,
    async prepare(size) {
      const { lines, key } = madeUpExport(size);
      const file = join(scratchFolder(), "ledger.jsonl");
      writeFileSync(file, lines.join("\n"));
      return { perform: async () => (await auditExport(openExport(file), key)).entries === size };
    },
  },
  repository: {
    unit: "files surveyed",
    usual: 500,
    async prepare(size) {
      const [root, home] = [makeRepository(size), scratchFolder()];
      return { perform: async () => (await surveyRepository(root, { home })).significant.length === size };
    },
  },
};

function homeWith(runs: number, steps: number): string {
  const home = scratchFolder();
  for (const id of times(runs, (place) => `run_a_${place}`)) {
    mkdirSync(runFolder(home, id), { recursive: true });
    writeFileSync(journalPath(home, id), madeUpJournal(id, steps));
  }
  return home;
}

function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), "growth-"));
}
