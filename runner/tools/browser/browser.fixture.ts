import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { onTestFinished } from "vitest";

export interface Site {
  url: string;
  /** The path of each request and WebSocket that arrived. */
  hits: string[];
  server: Server;
}

/** A web server for one test. On 127.0.0.2 it is another origin even to a run with a sandbox. */
export async function startSite(
  pages: Record<string, string | RequestListener> = {},
  host = "127.0.0.1",
): Promise<Site> {
  const hits: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    hits.push(path);
    const page = pages[path];
    if (typeof page === "function") return page(request, response);
    const type = path.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(page === undefined ? 404 : 200, { "content-type": type }).end(page ?? "Not here");
  });
  server.on("upgrade", ({ url = "" }, socket) => {
    hits.push(url);
    socket.destroy();
  });
  await once(server.listen(0, host), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = server.address();
  return { url: `http://${host}:${typeof address === "object" ? address?.port : address}`, hits, server };
}

export function redirectTo(location: string): RequestListener {
  return (_, response) => response.writeHead(302, { location }).end();
}

/** The ref of the first element whose line in a snapshot holds `label`. */
export function refOf(snapshot: string, label: string): string | undefined {
  return snapshot
    .split("\n")
    .find((line) => line.includes(label))
    ?.match(/\[ref=(\w+)\]/)?.[1];
}
