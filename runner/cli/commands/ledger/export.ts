import { createWriteStream, existsSync, rmSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { ExportQuery } from "../../../../shared/wire/ledger.ts";
import { systemCodeOf, UsageError } from "../../../config/errors.ts";
import { CTRL_C_EXIT_CODE, stopSignal } from "../../../config/stop-signals.ts";
import { tell } from "../../../terminal/output.ts";
import { download } from "./download.ts";
import { type FilterFlags, openLedger } from "./filters.ts";

type Flags = FilterFlags & { format?: ExportQuery["format"]; output?: string };

export async function exportEntries({ output, format, ...flags }: Flags): Promise<void> {
  // It may be the only copy of entries that have since been pruned.
  if (output !== undefined && existsSync(output))
    throw new UsageError(`${output} exists already. Choose another name.`);
  if (output !== undefined && !existsSync(dirname(output)))
    throw new UsageError(`There is no folder ${dirname(output)}. Make it first.`);
  const { api, filters } = await openLedger(flags);
  const query = {
    ...filters,
    format: format ?? (output?.toLowerCase().endsWith(".csv") ? "csv" : "jsonl"),
  };
  const bytes = download(api, query);
  await (output === undefined ? show(bytes) : save(bytes, output));
}

async function show(bytes: AsyncIterable<Uint8Array>): Promise<void> {
  try {
    await pipeline(bytes, process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has had enough.
    if (systemCodeOf(error) !== "EPIPE") throw error;
  }
}

/** The file appears whole, or not at all. */
async function save(bytes: AsyncIterable<Uint8Array>, file: string): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  stopSignal().addEventListener("abort", () => {
    rmSync(draft, { force: true });
    // The request may be waiting for bytes that never come.
    process.exit(CTRL_C_EXIT_CODE);
  });
  try {
    await pipeline(bytes, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  tell(`Saved ${file}.`);
}
