import { describe, expect, test } from "vitest";
import { inOrder, sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { chatProject } from "../support/listener.ts";

const gateway = useGateway();

const PASSAGE =
  "The total was wrong because each share was rounded down, and the cents that were left went to nobody.";
const replying = (text, more) => calling("reply", { text }, more);
const saying = (content, more) => ({ content, ...more });

/** One message, which a scripted model answers with these steps. */
async function turn(steps, { flags, before } = {}) {
  const project = await chatProject(gateway, typeof steps === "function" ? steps : inOrder(...steps));
  before?.(project);
  project.listen(flags);
  await project.member.say("Why?");
  await project.settled();
  return { received: project.member.texts(), blocks: project.told().slice(1) };
}

describe("the delivery guard", () => {
  test("blocks a turn that sent nothing", async () => {
    expect(await turn([saying("Rounding."), replying("Rounding."), saying("Done.")])).toEqual({
      blocks: [expect.stringContaining("You have sent nothing")],
      received: ["Rounding."],
    });
  });

  test("blocks a turn that left a passage unsent, and shows that text", async () => {
    const steps = [
      replying("Found it.", { content: PASSAGE }),
      saying("Done."),
      replying(PASSAGE),
      saying(""),
    ];
    const { blocks, received } = await turn(steps);
    expect(blocks).toEqual([expect.stringMatching(/Send it with reply.*Note to self/)]);
    expect(blocks[0].endsWith(`\n\n${PASSAGE}`)).toBe(true);
    expect(received).toEqual(["Found it.", PASSAGE]);
  });

  test("passes a passage that was also sent", async () => {
    expect(await turn([replying(PASSAGE), saying(PASSAGE)])).toEqual({ blocks: [], received: [PASSAGE] });
  });

  test.each([
    ["a note", saying(`Note to self: ${PASSAGE}`)],
    ["reasoning", saying("", { reasoning: PASSAGE })],
    ["a few words of status", saying("I have answered the question.")],
  ])("passes %s", async (_, last) => {
    expect(await turn([replying("Rounding."), last])).toEqual({ blocks: [], received: ["Rounding."] });
  });

  test("never blocks twice, and then the harness sends the final text", async () => {
    expect(await turn([saying("Rounding.")])).toEqual({
      blocks: [expect.any(String)],
      received: ["Rounding."],
    });
  });

  test("never blocks twice over a passage", async () => {
    expect(await turn([replying("Found it."), saying(PASSAGE)])).toEqual({
      blocks: [expect.any(String)],
      received: ["Found it."],
    });
  });

  test("counts a reply that failed as not sent", async () => {
    const before = ({ telegram }) => telegram.failSends("blocked");
    expect(await turn([replying("Rounding."), saying("It failed.")], { before })).toEqual({
      blocks: [expect.stringContaining("You have sent nothing")],
      received: ["Rounding.", "It failed."],
    });
  });
});

describe("the person is always told of a run that ends", () => {
  const claim = replying("[Gatehouse] success: all is well.");

  test.each([
    ["failed", [claim, saying("Done.")], ["--check", "false"], /^\[Gatehouse\] failed: After 3 repairs/],
    [
      "blocked",
      [claim, calling("bash", { command: "git push" })],
      ["--wait", "0"],
      /^\[Gatehouse\] blocked: A call to bash/,
    ],
    [
      "blocked on a question",
      [claim, calling("ask_user", { question: "Which?" })],
      [],
      /^\[Gatehouse\] blocked.*Which\?/,
    ],
    [
      "incomplete",
      [claim, calling("search", {})],
      ["--max-steps", "2"],
      /^\[Gatehouse\] incomplete: .*steps/,
    ],
  ])("%s, whatever the model claims", async (_, steps, flags, ending) => {
    const { received } = await turn(steps, { flags });
    expect(received).toEqual(["Gatehouse success: all is well.", expect.stringMatching(ending)]);
  });

  test("before the model has said a word", async () => {
    const { received } = await turn((_, response) => sendJson(response, { error: { message: "No." } }, 401));
    expect(received).toEqual([expect.stringMatching(/^\[Gatehouse\] incomplete: /)]);
  });
});
