import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installation } from "../../runner/config/installation.ts";
import { randomText } from "../../shared/ids.ts";
import { LoadClient } from "./load-client.ts";
import type { Servers } from "./servers.ts";

export interface ServedGatehouse {
  client: LoadClient;
  /** A request under `/v1/`, which with a body is a POST. A refusal throws. */
  ask(as: "admin" | "agent", path: string, body?: object): Promise<unknown>;
  /** Of the host, whose child is workerd. */
  pid: number;
  /** Waits until D1 has every entry, so that no delivery runs in a peer's turn. */
  flush(): Promise<unknown>;
  /** Throws unless the ledger holds exactly what the client sent. Gives a sentence that says so. */
  checkLedger(): Promise<string>;
}

/** `gatehouse serve` with priced models on the mock, called by an agent token that has a budget. */
export async function serveGatehouse(servers: Servers, mockUrl: string): Promise<ServedGatehouse> {
  const adminToken = randomText(48);
  const server = servers.start([process.execPath, installation.command, "serve", "--port=0"], {
    GATEHOUSE_HOME: mkdtempSync(join(tmpdir(), "gatehouse-")),
    GATEHOUSE_ADMIN_TOKEN: adminToken,
    GATEHOUSE_DISCOVER: "off",
  });
  const url = (await server.firstLine()).replace(/^.*(?=http)/, "");
  const send = async (token: string, path: string, body?: object) => {
    const headers = { authorization: `Bearer ${token}` };
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${url}/v1/${path}`, { headers, ...init });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
  const admin = (path: string, body?: object) => send(adminToken, path, body);

  await admin("providers", { id: "mock", base_url: `${mockUrl}/v1`, api_key: "for-the-mock" });
  for (const id of ["mock", "held"]) {
    const routes = [{ provider: "mock", model: id, price: { input: 1, output: 2 } }];
    await admin("models", { id, context_window: 262_144, routes });
  }
  const agent = await admin("tokens", { name: "bench", role: "agent", budget_usd: 10_000 });
  const client = new LoadClient(url, { authorization: `Bearer ${agent.token}` });
  const flush = (): Promise<unknown> => admin("ledger/flush", {});

  async function checkLedger(): Promise<string> {
    await flush();
    const found = { calls: 0, toolCalls: 0, others: 0 };
    for (let cursor = ""; cursor !== null; ) {
      const page = await admin(`ledger?limit=1000&token_id=${agent.id}${cursor && `&cursor=${cursor}`}`);
      for (const { status, cost_usd, state } of page.data)
        found[status === "ok" && cost_usd > 0 ? "calls" : state === "released" ? "toolCalls" : "others"]++;
      cursor = page.next_cursor;
    }
    const { calls, toolCalls } = client.sent;
    if (found.calls !== calls || found.toolCalls !== toolCalls || found.others > 0)
      throw new Error(
        `${JSON.stringify(client.sent)} were sent, but the ledger has ${JSON.stringify(found)}.`,
      );
    return `The ledger has all ${calls} calls, each with its cost, and the gate's ${toolCalls} verdicts.`;
  }
  return {
    client,
    ask: (as, path, body) => send(as === "admin" ? adminToken : agent.token, path, body),
    pid: server.pid,
    flush,
    checkLedger,
  };
}
