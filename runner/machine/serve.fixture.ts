import { createServer, type RequestListener } from "node:http";
import { onTestFinished } from "vitest";
import { listen, loopbackUrl } from "./loopback.ts";

/** An HTTP server on loopback for one test. Gives its URL. */
export async function serve(listener: RequestListener): Promise<string> {
  // Closing an idle connection can cross with a request on it, which would be a fault that no test asked for.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  const port = await listen(server, 0);
  onTestFinished(() => server.close().closeAllConnections());
  return loopbackUrl(port);
}
