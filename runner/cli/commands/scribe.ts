import type { Command } from "commander";
import { defineScan } from "./scribe/scan.ts";
import { defineCheck, defineStatus } from "./scribe/status.ts";
import { defineWrite } from "./scribe/write.ts";

export function define(command: Command): void {
  for (const add of [defineWrite, defineScan, defineStatus, defineCheck]) add(command);
}
