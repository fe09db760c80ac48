import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { systemCodeOf, UsageError } from "../config/errors.ts";

export const LOOPBACK = "127.0.0.1";

export class PortTakenError extends UsageError {}

export function loopbackUrl(port: number): string {
  return `http://${LOOPBACK}:${port}`;
}

/** Gives the port that the server got, which the system picks if this one is 0. */
export async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const code = systemCodeOf(error);
    const problem = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
    throw new PortTakenError(`Port ${port} ${problem}. Choose another with --port, or 0 for any free one.`);
  }
  const address = server.address();
  return typeof address === "object" && address !== null ? address.port : port;
}

/** A port that is free just now, for a child process to take. */
export async function freePort(): Promise<number> {
  const server = createServer((socket) => socket.destroy());
  const port = await listen(server, 0);
  await once(server.close(), "close");
  return port;
}
