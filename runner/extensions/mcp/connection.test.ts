import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../machine/serve.fixture.ts";
import { Connection } from "./connection.ts";

async function toolsOf(answer) {
  const url = `${await serve(answer)}/mcp`;
  const connection = new Connection({ kind: "http", url, headers: {} }, undefined, "nothing");
  onTestFinished(() => connection.close());
  return connection.open({ signal: new AbortController().signal, seconds: 20 });
}

test.each([
  [404, "<html>\n<pre>Cannot POST</pre>\n</html>\n", /^It answered HTTP 404\. .*"type": "sse"\.$/],
  [401, "", /^It answered HTTP 401\. Check the key/],
  [400, "No tenant was named", /^It answered HTTP 400\. No tenant was named\.$/],
])("a server that answers HTTP %i is explained in a line", async (status, body, explanation) => {
  await expect(toolsOf((_, response) => response.writeHead(status).end(body))).rejects.toThrow(explanation);
});

test("a tool that can only be called as a task is left out", async () => {
  const tools = ["optional", "required"].map((taskSupport) => ({
    name: taskSupport,
    inputSchema: { type: "object" },
    execution: { taskSupport },
  }));
  const serverInfo = { name: "sample", version: "1" };
  const results = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools },
  };
  const offered = await toolsOf(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = await json(request);
    if (!results[method]) return response.writeHead(id === undefined ? 202 : 400).end();
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
  });

  expect(offered.map(({ name }) => name)).toEqual(["optional"]);
});
