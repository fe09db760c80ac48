export interface Load {
  body: Buffer;
  /** A reply without all of these counts as an error. */
  expected: string[];
  /** How many tool calls the reply has for the gate. */
  toolCalls: number;
}

const GREETING = [{ role: "user", content: "Say hello." }];

const BASH = {
  type: "function",
  function: {
    name: "bash",
    description: "Runs a shell command.",
    parameters: { type: "object", properties: { command: { type: "string" } }, required: ["command"] },
  },
};

const CODE = 'export function greet(name: string): string {\n  return "Hello, " + name;\n}\n\n';

/** An agent's history: 100 commands, each with 4 KB of source code as its output. */
const HISTORY = Array.from({ length: 100 }, (_, n) => {
  const called = { name: "bash", arguments: JSON.stringify({ command: `cat src/part-${n}.ts` }) };
  return [
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: `call_${n}`, type: "function", function: called }],
    },
    { role: "tool", tool_call_id: `call_${n}`, content: CODE.repeat(46) },
  ];
}).flat();

const STREAMED = [" word0", " word199", "data: [DONE]"];
const RELEASED = ['"tool_calls":[', "git status"];

/** The requests, each with what `mock-provider.js` answers to it. */
export const LOADS = {
  small: load({ messages: GREETING }, ["Hello."]),
  gated: load({ messages: GREETING, tools: [BASH] }, RELEASED),
  large: load({ messages: [...GREETING, ...HISTORY], tools: [BASH] }, RELEASED),
  stream: load({ messages: GREETING, stream: true }, STREAMED),
  held: load({ model: "held", messages: GREETING, stream: true }, STREAMED),
};

function load(request: object, expected: string[]): Load {
  const body = Buffer.from(JSON.stringify({ model: "mock", ...request }));
  return { body, expected, toolCalls: "tools" in request ? 1 : 0 };
}
