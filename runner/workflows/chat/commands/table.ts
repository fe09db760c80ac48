import { didYouMean } from "../../../../shared/suggest.ts";
import { UsageError } from "../../../config/errors.ts";
import type { Site } from "../../../context/knowledge/library.ts";
import { check } from "./check.ts";
import { clear } from "./clear.ts";
import type { SlashCommand } from "./command.ts";
import { commit } from "./commit.ts";
import { compact } from "./compact.ts";
import { context } from "./context.ts";
import { cost } from "./cost.ts";
import { customCommands } from "./custom.ts";
import { diff } from "./diff.ts";
import { exit } from "./exit.ts";
import { help } from "./help.ts";
import { init } from "./init.ts";
import { jobs } from "./jobs.ts";
import { mcp } from "./mcp.ts";
import { memory, remember } from "./memory.ts";
import { model } from "./model.ts";
import { plan } from "./plan.ts";
import { resume } from "./resume.ts";
import { review } from "./review.ts";
import { skills } from "./skills.ts";
import { undo } from "./undo.ts";

/** In the order of the help. */
const BUILT_IN: readonly SlashCommand[] = [
  // One a line.
  help,
  model,
  plan,
  check,
  diff,
  review,
  commit,
  undo,
  compact,
  context,
  cost,
  clear,
  resume,
  jobs,
  remember,
  memory,
  skills,
  mcp,
  init,
  exit,
];

/** The one table behind the help, the completion and the suggestions. The first to have a name keeps it. */
export function loadCommands(site: Site): SlashCommand[] {
  const all = [...BUILT_IN, ...customCommands(site)];
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

export function findCommand(name: string, commands: readonly SlashCommand[]): SlashCommand {
  const command = commands.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = commands.map((candidate) => `/${candidate.name}`);
  throw new UsageError(`There is no /${name}.${didYouMean(`/${name}`, names) || " See /help."}`);
}
