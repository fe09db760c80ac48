import type { Command } from "commander";
import { defineCompare } from "./eval/compare.ts";
import { defineReport } from "./eval/report.ts";
import { defineResume, defineRun } from "./eval/run.ts";
import { defineTaskList, defineValidate } from "./eval/tasks.ts";

export function define(command: Command): void {
  for (const add of [defineRun, defineResume, defineReport, defineCompare, defineTaskList, defineValidate])
    add(command);
}
