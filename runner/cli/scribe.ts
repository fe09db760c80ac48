import type { Command } from "commander";
import { defineScan } from "./scribe/scan.ts";

export function define(command: Command): void {
  defineScan(command);
}
