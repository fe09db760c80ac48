// A scripted model in a process of its own, so that it can be killed. Usage: provider.js ARRIVALS PORT
// It notes each request's task as a line of ARRIVALS, and reports that line's number as the prompt's tokens,
// by which the attempt is found in the ledger.
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const STEPS = 8;
const CHUNK_MS = 40;

const [arrivals, port] = process.argv.slice(2);
let serial = readFileSync(arrivals, "utf8").split("\n").length - 1;

const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
server.listen(Number(port), "127.0.0.1", () => console.log(server.address().port));

async function answer(request, response) {
  if (request.method !== "POST") return void response.writeHead(404).end();
  const { messages } = await json(request);
  appendFileSync(arrivals, `${/task-\d+/.exec(JSON.stringify(messages[1]))}\n`);
  const usage = { prompt_tokens: ++serial, completion_tokens: 1 };

  const step = messages.filter(({ role }) => role === "assistant").length;
  const call = step < STEPS && { index: 0, id: `call_${step}`, type: "function", function: callAt(step) };
  const choices = [
    { delta: { role: "assistant", content: call ? "Next." : "Done." } },
    { delta: call ? { tool_calls: [call] } : {} },
    { delta: {}, finish_reason: call ? "tool_calls" : "stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const choice of choices) {
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    await sleep(CHUNK_MS);
  }
  response.end(`data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`);
}

function callAt(step) {
  const [name, args] =
    step % 4 === 3
      ? ["write_file", { path: `step-${step}.txt`, content: "Written.\n" }]
      : ["bash", { command: `echo ${step} >> ran.txt; sleep 0.2` }];
  return { name, arguments: JSON.stringify(args) };
}
