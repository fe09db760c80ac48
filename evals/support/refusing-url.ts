import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";
import { LOOPBACK, listen, loopbackUrl } from "../../runner/machine/loopback.ts";

/**
 * Where connections are refused until the test ends. The port of a server that was closed may be given to another
 * test's. This one is kept, as the near end of a connection.
 */
export async function refusingUrl(): Promise<string> {
  const server = createServer();
  const socket = connect({ host: LOOPBACK, port: await listen(server, 0), localAddress: LOOPBACK });
  onTestFinished(() => {
    socket.destroy();
    server.close();
  });
  await once(socket, "connect");
  return loopbackUrl(Number(socket.localPort));
}
