import { expect, test } from "vitest";
import { owedText, unsentPassages } from "./passages.ts";

const CAUSE =
  "The total was wrong because each share was rounded down, and the cents that were left went to nobody.";
const ADVICE =
  "You should also look at the invoices from March, since they were made with the same faulty rounding.";
const CHINESE = "总额出错是因为每一份都被向下取整，剩下的零头没有分给任何人。".repeat(3);
const LIST = CAUSE.split(" ").join("\n\n");

test.each([
  ["a passage that was not sent", [CAUSE], ["Fixed."], [CAUSE]],
  ["the half that was not sent", [`${CAUSE}\n\n${ADVICE}`], [CAUSE], [ADVICE]],
  ["a passage of which only the start was sent", [CAUSE], [CAUSE.slice(0, 40)], [CAUSE]],
  ["a passage with no spaces", [CHINESE], ["好"], [CHINESE]],
  ["a long list of short items", [LIST], [], [LIST]],
  ["a passage that was written twice", [CAUSE, CAUSE], [], [CAUSE]],
  ["what comes before a note", [`${CAUSE}\n\nNote to self: ${ADVICE}`], [], [CAUSE]],
  [
    "a passage that only mentions a note",
    [`${CAUSE} A note to self: no.`],
    [],
    [`${CAUSE} A note to self: no.`],
  ],
  ["the same passage, laid out otherwise", [`**${CAUSE}**`], [`Hi!\n${CAUSE.toUpperCase()}`], []],
  ["the same passage, in two messages", [CAUSE], [CAUSE.slice(0, 40), CAUSE.slice(40)], []],
  ["a note of several paragraphs", [`**Note to self:** ${CAUSE}\n\n${ADVICE}`], [], []],
  [
    "many words of status, a few at a time",
    Array.from({ length: 30 }, (_, n) => `Reading file ${n}.`),
    [],
    [],
  ],
])("unsent: %s", (_, written, sent, passages) => {
  expect(unsentPassages({ written, sent })).toEqual(passages);
});

test.each([
  ["a final text", { written: ["Yes."] }, "Yes.", ["Yes."]],
  ["a final text with no letters", { written: ["👍"] }, "👍", ["👍"]],
  ["a long final text, once", { written: [CAUSE] }, CAUSE, [CAUSE]],
  ["an answer that a shorter one followed", { written: [CAUSE, "Done."] }, "Done.", [CAUSE, "Done."]],
  ["a short final text that is a word of the last", { written: [CAUSE, "No"] }, "No", [CAUSE, "No"]],
  ["a message that failed", { written: ["42", "Sorry."], undelivered: "42" }, "Sorry.", ["42", "Sorry."]],
  ["a message that failed after one that did not", { sent: ["On it."], undelivered: "42" }, "Sorry.", ["42"]],
  ["no note", { written: [`Note to self: ${CAUSE}`] }, `Note to self: ${CAUSE}`, []],
  ["nothing, after a reply", { written: [CAUSE], sent: ["Fixed."] }, CAUSE, []],
])("owed: %s", (_, speech, answer, owed) => {
  expect(owedText({ written: [], sent: [], ...speech }, answer)).toEqual(owed);
});
