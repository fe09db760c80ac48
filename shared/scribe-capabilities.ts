import * as z from "zod";
import type { BuiltInCapability } from "./capabilities.ts";

const sentence = z.string().trim().min(1).max(1000);
const systemName = z.string().trim().min(1).max(60);

const evidence = {
  path: z.string().optional().describe("A file that you have read"),
  quote: z.string().optional().describe("A line or a few of it, copied exactly"),
  line: z.int().optional().describe("Where the quote is, if it is there twice"),
};

const absent = z
  .string()
  .max(300)
  .optional()
  .describe("To show that something is not there: a regular expression that matches nothing under path");

export const noteSystem = {
  name: "note_system",
  effect: "internal",
  description: "Record a system (a group of files with one job), or add files that you have read to one.",
  arguments: z.object({
    name: systemName,
    description: sentence.optional().describe("What it does, and why it exists"),
    core: z.boolean().optional().describe("True for the main systems"),
    files: z.array(z.string()).max(500).optional(),
    move: z.boolean().optional().describe("Take them from the systems that have them"),
  }),
} satisfies BuiltInCapability;

export const noteInsight = {
  name: "note_insight",
  effect: "internal",
  description: "Record how or why a system works, in 15 words or more, with a quote that shows it.",
  arguments: z.object({
    system: systemName,
    text: sentence,
    ...evidence,
    absent,
    complexity: z.boolean().optional().describe("It would trip a newcomer up"),
  }),
} satisfies BuiltInCapability;

export const noteDependency = {
  name: "note_dependency",
  effect: "internal",
  description: "Record that one system depends on another. Unless it imports it, give path, quote and via.",
  arguments: z.object({
    system: systemName,
    on: systemName,
    mechanism: sentence.describe("How, and what for"),
    ...evidence,
    via: z.string().optional().describe("The route, table or other name in the quote that both sides use"),
  }),
} satisfies BuiltInCapability;

export const dropNote = {
  name: "drop_note",
  effect: "internal",
  description: "Remove an insight or a dependency that was wrong.",
  arguments: z.object({ id: z.string().describe("Such as F12") }),
} satisfies BuiltInCapability;

export const doubtClaim = {
  name: "doubt_claim",
  effect: "internal",
  description: "Have a claim checked against the code.",
  arguments: z.object({ claim: sentence.describe("The guide's words, copied exactly"), why: sentence }),
} satisfies BuiltInCapability;

export const ruleOnClaim = {
  name: "rule_on_claim",
  effect: "internal",
  description: "Give your ruling. Upheld and refuted need evidence: path and quote, or absent.",
  arguments: z.object({
    ruling: z.enum(["upheld", "refuted", "unproven"]),
    reason: sentence.describe("What the code really does"),
    ...evidence,
    absent,
  }),
} satisfies BuiltInCapability;

/** Only the roles of `gatehouse scribe` implement these, so no other run is offered them. */
export const SCRIBE_CAPABILITIES: readonly BuiltInCapability[] = [
  noteSystem,
  noteInsight,
  noteDependency,
  dropNote,
  doubtClaim,
  ruleOnClaim,
];
