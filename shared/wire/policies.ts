import * as z from "zod";
import { faultOfGlob } from "../globs.ts";
import { Lift, Verdict } from "./actions.ts";
import { MAX_RECORDED_CHARACTERS, Name } from "./fields.ts";

export const BuiltInPolicy = z.enum(["standard", "unattended", "read-only", "observe"]);
export type BuiltInPolicy = z.infer<typeof BuiltInPolicy>;

const Text = z.string().min(1).max(1000);

/** A command line, a path or a URL, whichever the rule matches on. */
const Examples = z.array(Text).max(50).default([]);

/** A rule as it is stored and listed. It may date from before one of the checks on a new rule. */
export const Rule = z.strictObject({
  id: Name.optional().describe(
    "Names the rule in verdicts and in the ledger. By default, its place in the list.",
  ),
  capability: Text.describe("A name, or a glob such as `mcp__github__*`."),
  argv: z.array(Text).min(1).max(20).optional().describe("The words that a command starts with."),
  path: z
    .string()
    .min(1)
    .max(1000, { abort: true })
    .optional()
    .describe("A glob: relative to the workspace, absolute, or under `~`."),
  origin: z.string().optional().describe("Such as `https://example.com` or `https://*.example.com`."),
  verdict: Verdict,
  reason: Text,
  lifts: Lift.optional().describe(
    "With `allow`: how much of the sandbox the command may be let out of without asking.",
  ),
  separate_approver: z
    .boolean()
    .optional()
    .describe("With `ask`: the agent's owner cannot be the one to approve."),
  examples: Examples.describe(
    "Checked when the policy is saved: the rule must match each of these, and none of `not_examples`.",
  ),
  not_examples: Examples,
});
export type Rule = z.infer<typeof Rule>;

const NewRule = Rule.superRefine(({ argv, path, origin, verdict, lifts, separate_approver }, context) => {
  const faults = {
    argv: argv?.some(isSeveralWords) && 'give each word apart, as in ["git", "push"]',
    path: path && faultOfPath(path),
    origin: origin !== undefined && faultOfOrigin(origin),
    lifts: lifts !== undefined && verdict !== "allow" && 'it needs the verdict "allow"',
    separate_approver: separate_approver && verdict !== "ask" && 'it needs the verdict "ask"',
  };
  for (const [field, message] of Object.entries(faults))
    if (message) context.addIssue({ code: "custom", path: [field], message });
  if ([argv, path, origin].filter(Boolean).length > 1)
    context.addIssue("give at most one of argv, path and origin");
});

export const NewPolicy = z.strictObject({
  id: Name.regex(/^[^/]*$/, "a policy's id has no /"),
  description: z.string().max(1000).default(""),
  extends: BuiltInPolicy.default("standard"),
  rules: z
    .array(NewRule)
    .max(500)
    .refine(
      (rules) => JSON.stringify(rules).length <= MAX_RECORDED_CHARACTERS,
      `they are over ${MAX_RECORDED_CHARACTERS} characters in all; give fewer examples`,
    )
    .default([]),
});
export type NewPolicy = z.infer<typeof NewPolicy>;

export const Policy = z.object({
  ...NewPolicy.shape,
  rules: z.array(Rule).default([]),
  version: z.int().describe("Counts up from 1 with each change. Entries name the version that judged them."),
  built_in: z.boolean(),
});
export type Policy = z.infer<typeof Policy>;

/** Why a rule's `path` would not match what its author means. */
export function faultOfPath(glob: string): string | undefined {
  const strays = /(^|\/)\.\.(\/|$)|\\\w/.test(glob);
  return strays ? 'separate folders with "/", and in place of ".." give an absolute path' : faultOfGlob(glob);
}

function faultOfOrigin(origin: string): string | undefined {
  if (!/^https?:\/\/(\*\.)?[a-z0-9.:[\]-]+$/.test(origin))
    return "expected an origin such as https://example.com, in lower case and with no path";
  return /^(http:.*:80|https:.*:443)$/.test(origin) ? "leave the default port out" : undefined;
}

/** A later word can hold a space, as a message does. But one with an option after the space is a slip. */
function isSeveralWords(word: string, place: number): boolean {
  return place === 0 ? /\s/.test(word) : /\s-/.test(word);
}
