import * as z from "zod";
import { Glob } from "../globs.ts";
import { Lift, Verdict } from "./actions.ts";
import { MAX_RECORDED_CHARACTERS, Name } from "./fields.ts";

export const BuiltInPolicy = z.enum(["standard", "unattended", "read-only", "observe"]);
export type BuiltInPolicy = z.infer<typeof BuiltInPolicy>;

const Text = z.string().min(1).max(1000);

/** A command line, a path or a URL, whichever the rule matches on. */
const Examples = z.array(Text).max(50).default([]);

export const Rule = z
  .strictObject({
    id: Name.optional().describe(
      "Names the rule in verdicts and in the ledger. By default, its place in the list.",
    ),
    capability: Text.describe("A name, or a glob such as `mcp__github__*`."),
    argv: z
      .array(Text)
      .min(1)
      .max(20)
      .refine((words) => !words.some(isSeveralWords), 'give each word apart, as in ["git", "push"]')
      .optional()
      .describe("The words that a command starts with."),
    path: Glob.refine(
      (glob) => !/(^|\/)\.\.(\/|$)|\\\w/.test(glob),
      'separate folders with "/", and in place of ".." give an absolute path',
    )
      .optional()
      .describe("A glob: relative to the workspace, absolute, or under `~`."),
    origin: z
      .string()
      .regex(
        /^https?:\/\/(\*\.)?[a-z0-9.:[\]-]+$/,
        "expected an origin such as https://example.com, in lower case and with no path",
      )
      .refine((origin) => !/^(http:.*:80|https:.*:443)$/.test(origin), "leave the default port out")
      .optional()
      .describe("Such as `https://example.com` or `https://*.example.com`."),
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
  })
  .refine(
    ({ argv, path, origin }) => [argv, path, origin].filter(Boolean).length <= 1,
    "give at most one of argv, path and origin",
  )
  .refine(({ lifts, verdict }) => lifts === undefined || verdict === "allow", {
    path: ["lifts"],
    error: 'it needs the verdict "allow"',
  })
  .refine(({ separate_approver, verdict }) => !separate_approver || verdict === "ask", {
    path: ["separate_approver"],
    error: 'it needs the verdict "ask"',
  });
export type Rule = z.infer<typeof Rule>;

export const NewPolicy = z.strictObject({
  id: Name.regex(/^[^/]*$/, "a policy's id has no /"),
  description: z.string().max(1000).default(""),
  extends: BuiltInPolicy.default("standard"),
  rules: z
    .array(Rule)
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
  version: z.int().describe("Counts up from 1 with each change. Entries name the version that judged them."),
  built_in: z.boolean(),
});
export type Policy = z.infer<typeof Policy>;

/** A later word can hold a space, as a message does. But one with an option after the space is a slip. */
function isSeveralWords(word: string, place: number): boolean {
  return place === 0 ? /\s/.test(word) : /\s-/.test(word);
}
