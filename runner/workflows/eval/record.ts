import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../config/errors.ts";
import { tryLock } from "../../machine/lock.ts";
import { writeAtomically } from "../../workspace/atomic-write.ts";
import { renderPage } from "./report/page.ts";
import { RESULTS_FILE, type Results } from "./results.ts";
import { type Summary, summarise } from "./summary.ts";

export const PAGE_FILE = "report.html";

/** An eval's folder, held by this process. */
export interface EvalRecord {
  /** Its real path. */
  folder: string;
  /** Writes the JSON and the page, in the order asked. */
  save(results: Results): Promise<void>;
  release(): void;
}

export function holdRecord(path: string): EvalRecord {
  mkdirSync(path, { recursive: true });
  const folder = realpathSync(path);
  const release = tryLock(join(folder, ".lock"));
  if (!release) throw new UsageError(`Another process is running the eval in ${folder}.`);
  let last = Promise.resolve();
  return {
    folder,
    release,
    save(results) {
      const json = `${JSON.stringify(withSummary(results), null, 2)}\n`;
      const page = renderPage(results);
      last = last
        .then(() => writeAtomically(join(folder, RESULTS_FILE), Buffer.from(json)))
        .then(() => writeAtomically(join(folder, PAGE_FILE), Buffer.from(page)));
      return last;
    },
  };
}

/** As it is stored and printed. The summary is never read back. */
export function withSummary({ trials, ...head }: Results): Results & { summary: Summary[] } {
  return { ...head, summary: summarise({ ...head, trials }), trials };
}
