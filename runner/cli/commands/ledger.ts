import { type Command, Option } from "commander";
import { ExportQuery } from "../../../shared/wire/ledger.ts";
import { wholeNumber } from "../flags.ts";
import { defineList, JSON_FLAG } from "../listing.ts";
import { exportEntries } from "./ledger/export.ts";
import { addEntryFilters } from "./ledger/filters.ts";
import { listEntries } from "./ledger/list.ts";
import { pruneLedger } from "./ledger/prune.ts";
import { publicKeyFlag, verifyLedger } from "./ledger/verify.ts";

export function define(command: Command): void {
  addEntryFilters(defineList(command, "Show the newest entries"))
    .option("--limit <n>", "how many", wholeNumber, 50)
    .option("--cursor <cursor>", "go on from a next_cursor that --json gave")
    .option("-f, --follow", "keep showing entries as they arrive")
    .action(listEntries);
  addEntryFilters(command.command("export").description("Write entries out, oldest first"))
    .addOption(
      new Option("--format <format>", "default: by the file's name, or jsonl").choices(
        ExportQuery.shape.format.unwrap().options,
      ),
    )
    .option("-o, --output <file>", "a new file (default: stdout)")
    .action(exportEntries);
  command
    .command("verify [file]")
    .description("Check that the live ledger, or a JSON Lines export, was not edited")
    .option("--key <hex>", "the public key to trust (default: your gateway's)", publicKeyFlag)
    .option("--token <token>", "only this token's chain, by id or name")
    .option(...JSON_FLAG)
    .action(verifyLedger);
  command
    .command("prune <file>")
    .description("Delete from the gateway the entries that an export holds. Totals stay")
    .option(...JSON_FLAG)
    .action(pruneLedger);
}
