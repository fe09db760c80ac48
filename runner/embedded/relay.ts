import { connect, createServer, type Socket } from "node:net";
import { LOOPBACK, listen } from "../machine/loopback.ts";

export interface Relay {
  port: number;
  /** Sends connections on to this port. Until then they are dropped. */
  open(targetPort: number): void;
  close(): void;
}

/** Time for a request that was already on its way to arrive. */
const LINGER_MS = 100;
const MOST_RESENT_BYTES = 1024 * 1024;
const REQUEST_START = /^(GET|POST|PATCH|DELETE) \//;

/**
 * Holds the gateway's port and passes bytes to workerd, unparsed. It is here because workerd notices a
 * connection that is reset but not one that is closed, until it next writes: a call that is not streamed
 * would run on, and be billed, after its client had left. So a client's close goes on as a reset.
 */
export async function startRelay(port: number): Promise<Relay> {
  let target: number | undefined;
  const clients = new Set<Socket>();
  const server = createServer({ noDelay: true }, (client) => {
    if (target === undefined) return void client.destroy();
    clients.add(client.once("close", () => clients.delete(client)));
    join(client, target);
  });
  return {
    port: await listen(server, port),
    open(targetPort) {
      target = targetPort;
    },
    close() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}

/**
 * workerd closes a connection that it takes to be idle, and when it is busy, that can cross with the next request.
 * A request that it dropped so, with not a byte in answer, is sent once more on a new connection.
 */
function join(client: Socket, port: number): void {
  /** What the client has sent since workerd last spoke, where that is known to be all of it. */
  let unanswered: Buffer[] | undefined;
  let unansweredBytes = 0;

  const dial = (resent?: Buffer): Socket => {
    const socket = connect({ host: LOOPBACK, port, noDelay: true });
    if (resent) socket.write(resent);
    client.pipe(socket, { end: false });
    socket.pipe(client, { end: false });
    // An error is followed by "close".
    return socket
      .on("error", () => socket.destroy())
      .on("close", onClose)
      .on("data", () => {
        [unanswered, unansweredBytes] = [[], 0];
      });
  };
  const onClose = (): void => {
    client.unpipe(workerd).resume();
    setTimeout(resendOrClose, LINGER_MS).unref();
  };
  const resendOrClose = (): void => {
    const dropped = Buffer.concat(unanswered ?? []);
    unanswered = undefined;
    if (client.readyState === "open" && REQUEST_START.test(dropped.toString("latin1", 0, 8)))
      workerd = dial(dropped);
    // What workerd has already said, such as an early 413, is still delivered.
    else client.destroySoon();
  };
  const hangUp = (): void => {
    unanswered = undefined;
    if (workerd.readyState === "open") workerd.resetAndDestroy();
    else workerd.destroy();
  };

  let workerd = dial();
  client.on("end", hangUp).on("close", hangUp).on("error", hangUp);
  client.on("data", (chunk: Buffer) => {
    unansweredBytes += chunk.length;
    if (unansweredBytes > MOST_RESENT_BYTES) unanswered = undefined;
    unanswered?.push(chunk);
  });
}
