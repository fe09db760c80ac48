import { randomUUID } from "node:crypto";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { Connection } from "../../runner/extensions/mcp/connection.ts";
import { newServer } from "../support/mcp-server.js";
import { startService } from "../support/service.ts";

const patience = { signal: new AbortController().signal, seconds: 30 };
const add = (connection) => connection.call("add", { a: 2, b: 3 }, patience);

async function connectTo(handle) {
  const { url } = await startService(({ body }, response) =>
    handle(response.req, response, body ? JSON.parse(body) : undefined),
  );
  const connection = new Connection({ kind: "http", url, headers: {} }, undefined, "nothing");
  await connection.open(patience);
  return connection;
}

/** A server that keeps sessions, and answers 404 for one that it does not have. */
function withSessions(sessions) {
  return async (request, response, body) => {
    const id = request.headers["mcp-session-id"];
    if (id) return sessions.get(id)?.handleRequest(request, response, body) ?? response.writeHead(404).end();
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened) => void sessions.set(opened, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    await newServer().connect(transport);
    await transport.handleRequest(request, response, body);
  };
}

test("a server that speaks only the revision of 2026 is understood", async () => {
  const connection = await connectTo(toNodeHandler(createMcpHandler(newServer, { legacy: "reject" })));

  expect(await add(connection)).toMatchObject({ content: [{ text: "sum 5" }] });
  await connection.close();
});

test("a session that the server has forgotten ends the connection, so that the next call begins another", async () => {
  const sessions = new Map();
  const connection = await connectTo(withSessions(sessions));
  sessions.clear();

  await expect(add(connection)).rejects.toThrow("Make it again");
  expect(connection.isOpen).toBe(false);
});

test("closing ends the session on the server", async () => {
  const sessions = new Map();
  const connection = await connectTo(withSessions(sessions));
  expect(sessions.size).toBe(1);

  await connection.close();

  expect(sessions.size).toBe(0);
});
