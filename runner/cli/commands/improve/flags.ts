import { type Command, InvalidArgumentError } from "commander";
import type * as z from "zod";
import { Config, InnerPath } from "../../../config/schema.ts";
import { repeatable, seconds, usd } from "../../flags.ts";
import { defineFlagsOf, type RunFlags } from "../../running/flags.ts";

export interface ImproveFlags extends RunFlags {
  reviewer?: string;
  tasks?: number;
  fixRounds?: number;
  maxEmpty?: number;
  goals?: string;
  issues?: string[];
  protect?: string[];
  score?: string;
  dryRun?: boolean;
}

export function defineImproveFlags(command: Command): Command {
  const { shape } = Config.shape.improve.unwrap();
  return defineFlagsOf(command, ["-C", "--model", "--check", "--json", "--max-steps", "--no-sandbox"])
    .option(
      "--reviewer <id>",
      "the model that reviews each diff (default: the same, afresh)",
      as(shape.reviewer),
    )
    .option("--goals <file>", "what you want of the project (default: the committed GOALS.md)")
    .option("--issues <path>", "a file or folder of issues, or - for piped JSON; repeatable", repeatable)
    .option("--protect <glob>", "no task may change these; repeatable", (glob, earlier?: string[]) =>
      repeatable(as(InnerPath)(glob), earlier),
    )
    .option("--score <command>", "prints a number, which no task may lower", as(shape.score))
    .option("--tasks <n>", "plan at most this many (default: 3)", asCount(shape.tasks))
    .option("--fix-rounds <n>", "for each task, after a review (default: 2)", asCount(shape.fix_rounds))
    .option(
      "--max-empty <n>",
      "fail once so many cycles in a row land nothing (default: 3)",
      asCount(shape.max_empty),
    )
    .option("--max-cost <usd>", "the most that the whole cycle may cost (default: 2)", usd)
    .option("--max-time <seconds>", "stop the cycle after this long", seconds)
    .option("--dry-run", "only assess and plan, and write nothing to the repository");
}

/** A flag takes what its key in the config does. */
function as<Value>(schema: z.ZodType<Value>): (given: string | number) => Value {
  return (given) => {
    const parsed = schema.safeParse(given);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`${parsed.error.issues[0]?.message.replace(/^expected/, "Give")}.`);
  };
}

function asCount(schema: z.ZodType<number>): (text: string) => number {
  return (text) => as(schema)(/^\d+$/.test(text) ? Number(text) : text);
}
