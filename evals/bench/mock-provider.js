// A provider that answers at once, from bytes made in advance, so that what is measured is the gateway.
// It prints its port. A model named "held" keeps each stream open until POST /release.
import { createServer } from "node:http";

const CHUNKS = 200;
const envelope = { id: "chatcmpl-mock", created: 1, model: "mock" };
const usage = { prompt_tokens: 20, completion_tokens: CHUNKS, total_tokens: 20 + CHUNKS };
const call = {
  id: "call_1",
  type: "function",
  function: { name: "bash", arguments: JSON.stringify({ command: "git status --short && ls src | head" }) },
};

const TEXT = whole({ content: "Hello." }, "stop");
const TOOL_CALL = whole({ content: null, tool_calls: [call] }, "tool_calls");
const WORDS = Array.from({ length: CHUNKS }, (_, n) =>
  chunk({ ...(n === 0 && { role: "assistant" }), content: ` word${n}` }),
);
const ENDING = `${chunk({}, "stop")}${event({ choices: [], usage })}data: [DONE]\n\n`;

const held = [];
const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  const parts = [];
  request.on("data", (part) => parts.push(part));
  request.on("end", () => {
    if (request.url !== "/release") return answer(Buffer.concat(parts), response);
    for (const stream of held.splice(0)) finishStream(stream);
    response.end();
  });
});
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => console.log(server.address().port));

function answer(body, response) {
  if (!body.includes('"stream":true') && !body.includes('"stream": true')) {
    const reply = body.includes('"tools"') ? TOOL_CALL : TEXT;
    response
      .writeHead(200, { "content-type": "application/json", "content-length": reply.length })
      .end(reply);
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" }).write(WORDS[0]);
  if (body.includes('"held"')) held.push(response);
  // The first token leaves by itself, as a model's does.
  else setImmediate(finishStream, response);
}

function finishStream(response) {
  for (const word of WORDS.slice(1)) response.write(word);
  response.end(ENDING);
}

function whole(message, finish_reason) {
  const choices = [{ index: 0, message: { role: "assistant", ...message }, finish_reason }];
  return Buffer.from(JSON.stringify({ ...envelope, object: "chat.completion", choices, usage }));
}

function chunk(delta, finish_reason = null) {
  return event({ choices: [{ index: 0, delta, finish_reason }] });
}

function event(fields) {
  return Buffer.from(
    `data: ${JSON.stringify({ ...envelope, object: "chat.completion.chunk", ...fields })}\n\n`,
  );
}
