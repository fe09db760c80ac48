import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assertProperty, CUTS, damaged, soupOf, splitAt } from "../../../shared/fuzz.fixture.ts";
import { Fault } from "./fault.ts";
import { Normaliser } from "./normaliser.ts";
import { PayloadParser } from "./payloads.ts";

const TOOLS = [
  {
    type: "function",
    function: {
      name: "run",
      parameters: {
        properties: { command: { type: "string" }, seconds: { type: "integer" }, quiet: { type: "boolean" } },
      },
    },
  },
];

const event = (json) => `data: ${JSON.stringify(json)}\n\n`;
const delta = (part, finish_reason = null, more = {}) =>
  event({ choices: [{ index: 0, delta: part, finish_reason }], ...more });
const fragment = (call, args, name) =>
  delta({ tool_calls: [{ ...call, function: { name, arguments: args } }] });
const finish = (reason = "stop", more = {}) => delta({}, reason, more);
const said = (...pieces) => pieces.map((content) => delta({ content })).join("") + finish();
const billed = (prompt_tokens, cached_tokens, completion_tokens) => ({
  prompt_tokens,
  cached_tokens,
  completion_tokens,
});
const counts = { prompt_tokens: 10, completion_tokens: 5 };

function read(pieces) {
  const parser = new PayloadParser();
  const normaliser = new Normaliser({ choices: 1, recoverCallsTo: TOOLS });
  const deltas = [];
  const joined = (field) => deltas.map(({ text }) => text[field] ?? "").join("");
  try {
    for (const piece of [...pieces, undefined]) {
      for (const payload of piece ? parser.feed(piece) : parser.end())
        deltas.push(...normaliser.take(payload));
    }
    const { text, choices } = normaliser.end();
    deltas.push(...text);
    const calls = choices[0].calls.map((call) =>
      [call.function.name, call.function.arguments, call.extra_content].filter(Boolean),
    );
    return {
      content: joined("content"),
      reasoning: joined("reasoning_content"),
      calls,
      finish: choices[0].finishReason,
      usage: normaliser.usage?.billed,
    };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { content: joined("content"), fault: error.details.kind };
  }
}

const bytesOf = (text) => new TextEncoder().encode(text);
const readWhole = (text) => read([bytesOf(text)]);
const twoCalls = {
  calls: [
    ["a", '{"x":1}'],
    ["b", '{"x":2}'],
  ],
  finish: "tool_calls",
};

const STREAMS = [
  [
    "fragments by index, interleaved",
    fragment({ index: 0, id: "1" }, "{", "a") +
      fragment({ index: 1, id: "2" }, '{"x"', "b") +
      fragment({ index: 0 }, '"x":1}') +
      fragment({ index: 1 }, ":2}") +
      finish("tool_calls"),
    twoCalls,
  ],
  [
    "fragments with no index, finishing as stop",
    fragment({ id: "1" }, '{"x"', "a") +
      fragment({}, ":1}") +
      fragment({ id: "2" }, '{"x":2}', "b") +
      finish(),
    twoCalls,
  ],
  [
    "whole calls with one index and no ids",
    fragment({ index: 0 }, '{"x":1}', "a") + fragment({ index: 0 }, '{"x":2}', "b") + finish(),
    twoCalls,
  ],
  [
    "whole calls with one id",
    fragment({ index: 0, id: "1" }, '{"x":1}', "a") +
      fragment({ index: 1, id: "1" }, '{"x":2}', "b") +
      finish(),
    twoCalls,
  ],
  [
    "the same tool twice with one index",
    fragment({ index: 0 }, '{"x":1}', "a") + fragment({ index: 0 }, '{"x":2}', "a") + finish(),
    {
      calls: [
        ["a", '{"x":1}'],
        ["a", '{"x":2}'],
      ],
    },
  ],
  [
    "the id and name on every fragment",
    fragment({ index: 0, id: "1" }, '{"x"', "a") +
      fragment({ index: 0, id: "1" }, ":1}", "a") +
      fragment({ index: 0, id: "1" }, "", "a") +
      finish(),
    { calls: [["a", '{"x":1}']] },
  ],
  [
    "arguments sent twice",
    fragment({ index: 0, id: "1" }, '{"x":1}', "a") + fragment({ index: 0 }, '{"x": 1}') + finish(),
    { calls: [["a", '{"x":1}']] },
  ],
  [
    "arguments as an object, or missing",
    fragment({ id: "1" }, { x: 1 }, "a") + fragment({ id: "2" }, undefined, "b") + finish(),
    {
      calls: [
        ["a", '{"x":1}'],
        ["b", "{}"],
      ],
    },
  ],
  [
    "a signature in a delta of its own",
    fragment({ id: "1" }, "{}", "a") + delta({ tool_calls: [{ extra_content: { google: 1 } }] }) + finish(),
    { calls: [["a", "{}", { google: 1 }]] },
  ],
  [
    "a name with a channel marker",
    fragment({ id: "1" }, "{}", "a<|channel|>commentary") + finish(),
    { calls: [["a", "{}"]] },
  ],
  [
    "an all-null closing delta",
    fragment({ id: "1" }, "{}", "a") +
      delta(
        { content: null, tool_calls: [{ id: null, index: null, function: { name: null, arguments: null } }] },
        "stop",
      ),
    { calls: [["a", "{}"]] },
  ],
  [
    "a cut call that claims to be whole",
    fragment({ id: "1" }, '{"x":"}', "a") + finish("tool_calls"),
    { finish: "length" },
  ],
  [
    "length, and then stop",
    fragment({ id: "1" }, "{}", "a") + finish("model_length") + finish(),
    { finish: "length" },
  ],
  ["a finish of its own invention", delta({ content: "é語🙂" }, "eos"), { content: "é語🙂", finish: "stop" }],
  [
    "comments, CRLF and a bare [DONE]",
    `: waiting\r\n\r\n${delta({ content: "Hi" }, "stop").replaceAll("\n", "\r\n")}data: [DONE]`,
    { content: "Hi", finish: "stop" },
  ],
  ["events with no blank line between", said("H", "i").replaceAll("\n\n", "\n"), { content: "Hi" }],
  [
    "plain JSON after a BOM and blank lines",
    `\ufeff\n\n${JSON.stringify({ choices: [{ message: { content: "é", reasoning: "Hm" } }], usage: counts })}`,
    { content: "é", reasoning: "Hm", usage: billed(10, 0, 5) },
  ],
  [
    "reasoning in both fields",
    delta({ reasoning: "Hm", reasoning_content: "Hm" }) + said("Hi"),
    { reasoning: "Hm", content: "Hi" },
  ],
  [
    "reasoning in parts",
    delta(
      {
        content: [
          { type: "thinking", thinking: [{ type: "text", text: "Hm" }] },
          { type: "text", text: "Hi" },
        ],
      },
      "stop",
    ),
    { reasoning: "Hm", content: "Hi" },
  ],
  [
    "usage on every chunk",
    delta({ content: "Hi" }, null, { usage: { prompt_tokens: 10, completion_tokens: 1 } }) +
      finish("stop", { usage: { ...counts, total_tokens: 40 } }),
    { usage: billed(10, 0, 30) },
  ],
  ["usage in x_groq", finish("stop", { x_groq: { usage: counts } }), { usage: billed(10, 0, 5) }],
  [
    "usage in the choice",
    event({ choices: [{ delta: {}, finish_reason: "stop", usage: { ...counts, cached_tokens: 4 } }] }),
    { usage: billed(10, 4, 5) },
  ],
  [
    "cache hits by DeepSeek's name",
    finish() + event({ choices: [], usage: { ...counts, prompt_cache_hit_tokens: 7 } }),
    { usage: billed(10, 7, 5) },
  ],
  [
    "cache hits in timings, more than the prompt",
    finish("stop", { usage: counts, timings: { cache_n: 99 } }),
    { usage: billed(10, 10, 5) },
  ],
  [
    "usage that is negative",
    finish("stop", { usage: { ...counts, completion_tokens: -5 } }),
    { usage: undefined },
  ],
  [
    "usage of zeros",
    finish("stop", { usage: { prompt_tokens: 0, completion_tokens: 0 } }),
    { usage: undefined },
  ],
  [
    "an error event",
    `${delta({ content: "Hi" })}event: error\ndata: overloaded\n\n`,
    { content: "Hi", fault: "error" },
  ],
  ["an error in x_groq", event({ x_groq: { error: "over capacity" } }), { fault: "error" }],
  [
    "a finish that is a failure",
    delta({ content: "Hi" }) + finish("insufficient_system_resource"),
    { content: "Hi", fault: "error" },
  ],
  ["no finish", `${delta({ content: "Hi" })}data: {"choi`, { content: "Hi", fault: "malformed" }],
  ["[DONE] after half a call", `${fragment({ id: "1" }, "", "a")}data: [DONE]\n\n`, { fault: "malformed" }],
  [
    "a new id on every fragment",
    fragment({ index: 0 }, "", "a") +
      fragment({ index: 0, id: "1" }, '{"x"') +
      fragment({ index: 0, id: "2" }, ":1}") +
      finish(),
    { calls: [["a", '{"x":1}']] },
  ],
  ["arguments with no call", fragment({ index: 0 }, "{}") + finish(), { fault: "malformed" }],
  ["nothing but [DONE]", "data: [DONE]\n\n", { fault: "malformed" }],
];

const RUN = { calls: [["run", '{"command":"ls <a>","seconds":5}']], finish: "tool_calls" };
const HERMES = '<tool_call>\n{"name": "run", "arguments": {"command": "ls <a>", "seconds": 5}}\n</tool_call>';
const BARE = '{"name": "run", "parameters": {"command": "ls <a>", "seconds": 5}}';
const unchanged = (text) => [text, { content: text, calls: [] }];

const TEXTS = [
  ["think tags", "\n<think>Hm <b></think>\n\nHi <think>", { reasoning: "Hm <b>", content: "Hi <think>" }],
  ["think tags that never close", "<think>Hm</thi", { reasoning: "Hm</thi", content: "" }],
  ["what only starts like a tag", ...unchanged(" <thin ice <tool_")],
  ["Hermes", `First this. ${HERMES} Then that.`, { ...RUN, content: "First this. Then that." }],
  ["Hermes, twice", `${HERMES}\n${HERMES}`, { calls: [...RUN.calls, ...RUN.calls], content: "" }],
  [
    "Qwen3-Coder",
    "<tool_call>\n<function=run>\n<parameter=command>\nls <a>\n</parameter>\n<parameter=seconds>\n5\n</parameter>\n</function>\n</tool_call>",
    RUN,
  ],
  [
    "Qwen3-Coder, with text that looks like a number",
    "<function=run><parameter=command>5</parameter><parameter=quiet>True</parameter></function>",
    { calls: [["run", '{"command":"5","quiet":true}']] },
  ],
  [
    "GLM",
    "<tool_call>run\n<arg_key>command</arg_key>\n<arg_value>ls <a></arg_value><arg_key>seconds</arg_key><arg_value>5</arg_value>\n</tool_call>",
    RUN,
  ],
  [
    "Mistral, as a list",
    '[TOOL_CALLS] [{"name": "run", "arguments": {"command": "ls <a>", "seconds": 5}}]',
    RUN,
  ],
  ["Mistral, by name", '[TOOL_CALLS]run[ARGS]{"command":"ls <a>","seconds":5}', RUN],
  [
    "Kimi",
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.run:0<|tool_call_argument_begin|>{"command":"ls <a>","seconds":5}<|tool_call_end|><|tool_calls_section_end|>',
    { ...RUN, content: "" },
  ],
  ["Llama", `I will look.\n\n${BARE}\n`, { ...RUN, content: "I will look.\n\n" }],
  ["Llama, twice", `${BARE}\n${BARE}`, { calls: [...RUN.calls, ...RUN.calls], content: "" }],
  ["bare JSON, indented", JSON.stringify(JSON.parse(BARE), null, 2), { ...RUN, content: "" }],
  ["bare JSON within a line", ...unchanged(`It looks like ${BARE}`)],
  ["bare JSON that prose goes on about", ...unchanged(`${BARE}\nwould list them.`)],
  ["bare JSON that is no call", ...unchanged('{"name": "run", "version": "1.0.0"}')],
  ["bare JSON in a fence", ...unchanged(`\`\`\`json\n${BARE}`)],
  ["a call after a fence has closed", `\`\`\`\ncode\n\`\`\`\n${HERMES}`, RUN],
  ["a call in a fence", ...unchanged(`Like so:\n\`\`\`xml\n${HERMES}\n\`\`\`\n`)],
  ["a call in a fence inside a longer one", ...unchanged(`~~~~\n~~~\n${HERMES}\n~~~~`)],
  ["a call in inline code", ...unchanged(`Write \`${HERMES.replaceAll("\n", "")}\` to call it.`)],
  ["a call in reasoning that the template opened", ...unchanged(`Maybe ${HERMES} no.</think>I will not.`)],
  ["a call in reasoning", `<think>${HERMES}</think>No.`, { calls: [], content: "No." }],
  ["a call to a tool that was not declared", ...unchanged(HERMES + HERMES.replace("run", "other"))],
  [
    "a call that was cut off",
    ...unchanged('<tool_call>{"name": "run", "arguments": {"command": "rm -r build/cache/ol'),
  ],
  [
    "a call whose last value was cut off",
    ...unchanged("<tool_call><function=run><parameter=command>rm -r build/cache/ol"),
  ],
];

describe("a stream", () => {
  test.each(STREAMS)("with %s", (_, stream, expected) => expect(readWhole(stream)).toMatchObject(expected));

  test("reads the same wherever its bytes are split", () => {
    const streams = [...STREAMS.map(([, stream]) => stream), ...TEXTS.map(([, text]) => said(text))];
    const wholes = new Map(streams.map((stream) => [stream, readWhole(stream)]));
    const property = fc.property(fc.constantFrom(...streams), CUTS, (stream, cuts) => {
      expect(read(splitAt(bytesOf(stream), cuts))).toEqual(wholes.get(stream));
    });
    assertProperty(property, 3000);
    for (const stream of streams)
      expect(read([...bytesOf(stream)].map((byte) => Uint8Array.of(byte)))).toEqual(readWhole(stream));
  });

  test("of any JSON at all is read or refused, and never crashes the reader", () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const call = fc.record({
      id: junk,
      index: junk,
      function: fc.oneof(junk, fc.record({ name: junk, arguments: junk })),
    });
    const part = fc.record({
      content: junk,
      reasoning: junk,
      tool_calls: fc.oneof(junk, fc.array(call, { maxLength: 2 })),
    });
    const choice = fc.record({ index: junk, delta: fc.oneof(junk, part), finish_reason: junk });
    const payload = fc.oneof(
      junk,
      fc.record({ choices: fc.oneof(junk, fc.array(choice, { maxLength: 2 })), usage: junk }),
    );
    const property = fc.property(fc.array(payload, { maxLength: 4 }), (payloads) => {
      expect(readWhole(payloads.map(event).join("")).content).toBeTypeOf("string");
    });
    assertProperty(property, 500);
  });
});

describe("text", () => {
  test.each(TEXTS)("with %s", (_, text, expected) => expect(readWhole(said(text))).toMatchObject(expected));

  test("reads the same however it is divided among chunks", () => {
    const piece = fc.constantFrom(
      ...TEXTS.map(([, text]) => text),
      "\n",
      "`",
      "```\n",
      "<",
      "<think>",
      "</think>",
      " ",
    );
    const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), CUTS, (pieces, cuts) => {
      const text = pieces.join("");
      expect(readWhole(said(...splitAt(text, cuts)))).toEqual(readWhole(said(text)));
    });
    assertProperty(property, 2000);
  });
});

describe("a reply that no model should give is read or refused", () => {
  const deep = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;

  test.each([
    ["deep arguments", fragment({ index: 0 }, "DEEP", "run").replace('"DEEP"', deep), "malformed"],
    ["a deep call in text", said(`<tool_call>{"name":"run","arguments":${deep}}</tool_call>`), undefined],
    ["a deep value", said(`<function=run><parameter=seconds>${deep}</parameter></function>`), undefined],
    ["a name that is no text", said('<tool_call>{"name":{"toString":1}}</tool_call>'), undefined],
    ["events with no gap", `${"data: 1\n".repeat(150_000)}\n${finish()}`, undefined],
  ])("with %s", (_, stream, fault) => expect(readWhole(stream).fault).toBe(fault));

  test("whatever is damaged in it, and the same wherever it is split", () => {
    const marks = soupOf(
      [...'{}[]":,', "data: ", "\n\n", "null", "<tool_call>", "</parameter>", "[ARGS]"],
      3,
    );
    const streams = fc.oneof(
      damaged(
        STREAMS.map(([, stream]) => stream),
        marks,
      ),
      damaged(
        TEXTS.map(([, text]) => text),
        marks,
      ).map((text) => said(text)),
    );
    const property = fc.property(streams, CUTS, (stream, cuts) => {
      expect(read(splitAt(bytesOf(stream), cuts))).toEqual(readWhole(stream));
    });
    assertProperty(property, 300);
  });
});

test("a call's arguments come out as they went in, in every format and however they are split", () => {
  const command = soupOf([...'{}[]<>":,`', "</think", "<tool_call>", "data: "]).map((text) =>
    text.toWellFormed(),
  );
  const asText = [
    (json) => `<tool_call>{"name": "run", "arguments": ${json}}</tool_call>`,
    (json) => `{"name": "run", "parameters": ${json}}`,
    (json) => `[TOOL_CALLS]run[ARGS]${json}`,
    (json) => `<|tool_call_begin|>functions.run:0<|tool_call_argument_begin|>${json}<|tool_call_end|>`,
  ];
  const formats = fc.constantFrom(
    ...asText.map((write) => (json, cuts) => said(...splitAt(write(json), cuts))),
    (json, cuts) =>
      splitAt(json, cuts)
        .filter(Boolean)
        .map((piece) => fragment({ index: 0 }, piece, "run"))
        .join("") + finish(),
  );
  const property = fc.property(command, formats, CUTS, (command, write, cuts) => {
    const json = JSON.stringify({ command });
    fc.pre(!json.includes("</think>"));
    expect(readWhole(write(json, cuts))).toMatchObject({ content: "", calls: [["run", json]] });
  });
  assertProperty(property, 200);
});
