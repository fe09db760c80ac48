import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { type Duplex, pipeline } from "node:stream";
import { originOf } from "../../../shared/addresses.ts";
import { listen, loopbackUrl } from "../../machine/loopback.ts";
import type { WorkspacePages } from "./workspace-pages.ts";

/** Gives nothing for an origin that may not, or cannot, be reached. */
type Connect = (origin: string) => Promise<Duplex | undefined>;

export interface Proxy {
  url: string;
  close(): Promise<void>;
}

const TLS_HANDSHAKE = 0x16;

/** Chromium's only way out. Playwright's routes do not see redirects or WebSockets; this sees every connection. */
export async function startProxy(connect: Connect, pages: Pick<WorkspacePages, "serve">): Promise<Proxy> {
  const clients = new Set<Duplex>();
  // A request may be held for as long as an approver takes.
  const server = createServer({ requestTimeout: 0, maxHeaderSize: 256_000 })
    .on("connection", (client) => {
      clients.add(client);
      client.on("error", () => client.destroy()).on("close", () => clients.delete(client));
    })
    .on("request", (incoming, response) => {
      if (!pages.serve(incoming, response))
        forward(incoming, response, connect).catch(() => response.destroy());
    })
    .on("connect", ({ url = "" }, client) => tunnel(url, client, connect).catch(() => client.destroy()));
  return {
    url: loopbackUrl(await listen(server, 0)),
    async close() {
      for (const client of clients) client.destroy();
      await once(server.close(), "close");
    },
  };
}

/** A failure ends the connection, as it would with no proxy, so that no page takes our words for a server's. */
async function forward(incoming: IncomingMessage, response: ServerResponse, connect: Connect): Promise<void> {
  const { href, protocol, host, pathname, search } = new URL(incoming.url ?? "");
  const server = protocol === "http:" ? await connect(originOf(href)) : undefined;
  if (server === undefined || incoming.socket.destroyed) {
    server?.destroy();
    return void response.destroy();
  }
  response.on("close", () => server.destroy());
  const { "proxy-connection": _, ...headers } = incoming.headers;
  const outgoing = request({
    method: incoming.method,
    path: pathname + search,
    headers: { ...headers, host },
    maxHeaderSize: 256_000,
    createConnection: () => server,
  });
  incoming.pipe(outgoing);
  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    outgoing.on("response", resolve).on("error", reject),
  );
  // An event stream may have nothing to send for a while.
  response.writeHead(reply.statusCode ?? 502, reply.rawHeaders).flushHeaders();
  pipeline(reply, response, () => server.destroy());
}

/** https and both kinds of WebSocket come this way. Only the first byte tells which scheme the origin has. */
async function tunnel(authority: string, client: Duplex, connect: Connect): Promise<void> {
  client.write("HTTP/1.1 200 OK\r\n\r\n");
  await once(client, "readable");
  const start: Buffer | null = client.read();
  const server =
    start && (await connect(originOf(`${start[0] === TLS_HANDSHAKE ? "https" : "http"}://${authority}`)));
  if (!server) return void client.destroy();
  server.write(start);
  pipeline(client, server, client, () => server.destroy());
}
