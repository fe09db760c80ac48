import { once } from "node:events";
import { createServer } from "node:http";
import * as z from "zod";
import { GateCheckResult } from "../../../shared/wire/actions.ts";
import { pageOf } from "../../../shared/wire/lists.ts";
import { Run } from "../../../shared/wire/runs.ts";
import { type ServedGatehouse, serveGatehouse } from "../served-gatehouse.ts";
import type { Servers } from "../servers.ts";
import { type Job, times, type Work } from "./job.ts";

const BASH = { type: "function", function: { name: "bash" } };
const DONE = [{ content: "Done." }];

export const GATEWAY_JOBS: Record<string, Job> = {
  request: {
    unit: "steps of 4 KB",
    usual: 100,
    prepare: (size, servers) => chat(servers, { messages: times(size, stepAt).flat() }, DONE),
  },
  tools: {
    unit: "tools offered",
    usual: 100,
    prepare: (size, servers) => chat(servers, { tools: times(size, toolAt) }, DONE),
  },
  stream: {
    unit: "chunks",
    usual: 2000,
    prepare: (size, servers) =>
      chat(
        servers,
        {},
        times(size, (place) => ({ content: ` word${place}` })),
      ),
  },
  calls: {
    unit: "calls in a reply",
    usual: 12,
    prepare: (size, servers) =>
      chat(
        servers,
        {},
        times(size, (index) => fragment(index, "bash", `{"command":"cat src/${index}.ts"}`)),
        size,
      ),
  },
  arguments: {
    unit: "lines in one call",
    usual: 1000,
    prepare(size, servers) {
      const pieces = ['{"path":"a.ts","content":"', ...times(size, () => "if (ready) { start(); }\\n"), '"}'];
      return chat(
        servers,
        {},
        pieces.map((piece) => fragment(0, "write_file", piece)),
        1,
      );
    },
  },
  shell: {
    unit: "commands in a line",
    usual: 100,
    prepare: async (size, servers) =>
      check(
        await serve(servers),
        "standard",
        times(size, (place) => `build $MODE > out/${place}`).join("; "),
      ),
  },
  rules: {
    unit: "rules",
    usual: 50,
    async prepare(size, servers) {
      const gateway = await serve(servers);
      const rule = { capability: "write_file", verdict: "deny", reason: "It is generated." };
      const rules = times(size, (place) => ({ ...rule, path: `**/generated${place}/*.{js,ts}` }));
      await gateway.ask("admin", "policies", { id: "many", rules });
      return check(gateway, "many", `touch ${times(20, (place) => `src/part/${place}.ts`).join(" ")}`);
    },
  },
  approvals: {
    unit: "pending, listed",
    usual: 50,
    async prepare(size, servers) {
      const gateway = await serve(servers);
      const run = Run.parse(
        await gateway.ask("agent", "runs", { workspace: "/srv/project", sandboxed: true }),
      );
      for (const command of times(size, (place) => `git push origin topic${place}`))
        await gateway.ask("agent", "actions", {
          run_id: run.id,
          tool: "bash",
          arguments: { command },
          source: "hook",
        });
      return list(gateway, "approvals?status=pending&limit=1000", size);
    },
  },
  tokens: {
    unit: "tokens, listed",
    usual: 20,
    async prepare(size, servers) {
      const gateway = await serve(servers);
      for (const name of times(size, String))
        await gateway.ask("admin", "tokens", { name, role: "agent", owner: "team" });
      return list(gateway, "tokens?owner=team&limit=1000", size);
    },
  },
};

/** `gatehouse serve`, before a provider that streams these deltas to every request. */
async function serve(servers: Servers, deltas: object[] = DONE): Promise<ServedGatehouse> {
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: "stop" }];
  const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  const provider = createServer((request, response) =>
    request.resume().on("end", () => response.end(`${events.join("")}data: [DONE]\n\n`)),
  );
  await once(provider.listen(0, "127.0.0.1").unref(), "listening");
  return serveGatehouse(
    servers,
    `http://127.0.0.1:${z.object({ port: z.int() }).parse(provider.address()).port}`,
  );
}

async function chat(servers: Servers, fields: object, deltas: object[], toolCalls = 0): Promise<Work> {
  const { client, pid, flush } = await serve(servers, deltas);
  const request = {
    model: "mock",
    stream: true,
    messages: [{ role: "user", content: "Go." }],
    tools: [BASH],
  };
  const expected = [`"finish_reason":"${toolCalls > 0 ? "tool_calls" : "stop"}"`];
  const load = { body: JSON.stringify({ ...request, ...fields }), expected, toolCalls };
  return { pid, perform: () => client.call(load).then(flush).then(Boolean) };
}

function check({ ask, pid }: ServedGatehouse, policy: string, command: string): Work {
  const body = { policy, tool: "bash", arguments: { command }, workspace: "/srv/project", sandboxed: false };
  return {
    pid,
    perform: async () =>
      GateCheckResult.parse(await ask("admin", "gate/check", body)).rule === "shell.command",
  };
}

function list({ ask, pid }: ServedGatehouse, path: string, size: number): Work {
  return {
    pid,
    perform: async () => pageOf(z.unknown()).parse(await ask("admin", path)).data.length === size,
  };
}

function fragment(index: number, name: string, piece: string): object {
  return { tool_calls: [{ index, function: { name, arguments: piece } }] };
}

function stepAt(place: number): object[] {
  const call = {
    id: `call_${place}`,
    type: "function",
    function: { name: "bash", arguments: '{"command":"ls"}' },
  };
  return [
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: call.id, content: "src/part/file.ts\n".repeat(220) },
  ];
}

function toolAt(place: number): object {
  const fields = times(8, (field) => [`field${field}`, { type: "string", description: "What to look for." }]);
  const parameters = { type: "object", properties: Object.fromEntries(fields) };
  return { type: "function", function: { name: `tool${place}`, description: "Looks it up.", parameters } };
}
