import * as z from "zod";
import { Usd } from "../../shared/money.ts";
import { Hook } from "./hooks.ts";

/** Node's timers fire at once when set for longer than this. */
export const MAX_SECONDS = Math.floor(2 ** 31 / 1000);

export const DEFAULT_MAX_STEPS = 200;

const MOST_IMPROVEMENTS = 3;

const text = (what: string): z.ZodString =>
  z
    .string(`expected ${what}, in quotes`)
    .trim()
    .regex(/^[^\0]+$/, `expected ${what}`);
const Seconds = z.number("expected a number of seconds").min(0).max(MAX_SECONDS);
const Paths = z.array(text("a path")).default([]);
export const InnerPath = text("a path").regex(
  /^(?![/~!]|(?:.*\/)?\.\.(?:\/|$))/,
  "expected a path or glob inside the repository, relative to its top",
);

/** Every setting. A `strictObject` with a `prefault` is a table, whose keys are layered one by one. */
export const Config = z.strictObject({
  model: text("a model's id").optional(),
  /** Left out, they are detected. An empty list means that there are none. */
  checks: z.array(text("a command"), 'expected a list, as in checks = ["npm test"]').optional(),
  max_steps: z.int("expected a whole number, 1 or more").min(1).default(DEFAULT_MAX_STEPS),
  max_cost: Usd.optional(),
  max_time: Seconds.optional(),
  wait: Seconds.optional(),
  /** The chat runs the checks after every turn. */
  auto_check: z.boolean("expected true or false").default(false),
  plan_model: text("a model's id").optional(),
  browser: text("a program's path").optional(),
  /** Whether a run starts with a map of the repository. */
  map: z.boolean("expected true or false").default(true),
  hooks: z.array(Hook, "expected tables that each start with [[hooks]]").default([]),
  sandbox: z
    .strictObject({ enabled: z.boolean().default(true), readable: Paths, writable: Paths })
    .prefault({}),
  sub_agents: z
    .strictObject({
      at_once: z.int("expected a whole number from 1 to 16").min(1).max(16).default(4),
      model: text("a model's id").optional(),
    })
    .prefault({}),
  improve: z
    .strictObject({
      tasks: z
        .int("expected a whole number from 1 to 3")
        .min(1)
        .max(MOST_IMPROVEMENTS)
        .default(MOST_IMPROVEMENTS),
      reviewer: text("a model's id").optional(),
      fix_rounds: z.int("expected a whole number from 0 to 10").min(0).max(10).default(2),
      max_cost: Usd.default(2),
      /** So many cycles in a row that land nothing are a failure. */
      max_empty: z.int("expected a whole number from 1 to 50").min(1).max(50).default(3),
      goals: InnerPath.optional(),
      /** It prints a number, which no task may lower. */
      score: text("a command").optional(),
      protected: z.array(InnerPath, 'expected a list, as in protected = ["db/**"]').default([]),
    })
    .prefault({}),
});
export type Config = z.infer<typeof Config>;

/** A repository may be a stranger's, so it sets only these, by dotted key. A command among them goes through the gate. */
export const PROJECT_KEYS: readonly string[] = [
  "model",
  "checks",
  "max_steps",
  "max_cost",
  "max_time",
  "map",
  "hooks",
  "improve.tasks",
  "improve.reviewer",
  "improve.fix_rounds",
  "improve.max_empty",
  "improve.goals",
  "improve.score",
  "improve.protected",
];

/** Of those, the limits that a repository may lower and never raise. */
export const CEILINGS: readonly string[] = ["max_cost"];

export const VARIABLES: Record<string, string> = { model: "GATEHOUSE_MODEL", browser: "GATEHOUSE_BROWSER" };
