import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listen, loopbackUrl } from "../machine/loopback.ts";
import { startRelay } from "./relay.ts";

const ANSWER = "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok";

/** A relay to a server that treats each request as `behave` says, given its place on its connection. */
async function relayTo(behave) {
  const seen = [];
  const server = createServer((socket) => {
    let place = 0;
    socket.on("error", () => socket.destroy());
    socket.on("data", (bytes) => {
      const body = /<(\w+)>$/.exec(bytes.toString())?.[1];
      if (body === undefined) return;
      seen.push(body);
      behave(socket, place++, body);
    });
  });
  const relay = await startRelay(0);
  relay.open(await listen(server, 0));
  onTestFinished(() => {
    relay.close();
    server.close();
  });
  const post = async (body) => {
    const text = await (await fetch(loopbackUrl(relay.port), { method: "POST", body: `<${body}>` })).text();
    // fetch puts a connection back in its pool only on the next turn of the event loop.
    await new Promise(setImmediate);
    return text;
  };
  return { seen, post };
}

test.each(["end", "resetAndDestroy"])(
  "a request that crosses with an idle connection's %s is sent again",
  async (close) => {
    const { seen, post } = await relayTo((socket, place) =>
      place === 0 ? socket.write(ANSWER) : socket[close](),
    );

    expect([await post("a"), await post("b"), await post("c")]).toEqual(["ok", "ok", "ok"]);
    expect(seen).toEqual(["a", "b", "b", "c", "c"]);
  },
);

test("a request that follows an answer at once gets through, though the connection was closed with that answer", async () => {
  const { seen, post } = await relayTo((socket) => socket.end(ANSWER));

  expect([await post("a"), await post("b"), await post("c")]).toEqual(["ok", "ok", "ok"]);
  expect(seen).toEqual(["a", "b", "c"]);
});

test.each([
  ["is dropped on a new connection too", "", ["a", "b", "b"]],
  ["had begun to be answered", "HTTP/1.1 200", ["a", "b"]],
])("a request that %s fails", async (_, begun, sent) => {
  const { seen, post } = await relayTo((socket, _place, body) =>
    body === "a" ? socket.write(ANSWER) : socket.end(begun),
  );
  await post("a");

  await expect(post("b")).rejects.toThrow();
  expect(seen).toEqual(sent);
});
