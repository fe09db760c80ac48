import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { Api } from "./api.ts";
import { Chat } from "./chat.ts";

async function gatewayThat(answer) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.socket.remotePort);
    request.resume().once("end", () => answer(response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const credential = { url: `http://127.0.0.1:${server.address().port}`, token: "for-this-test" };
  const signal = new AbortController().signal;
  return {
    seen,
    get: () => new Api(credential).send("GET /v1/me", z.object({})),
    chat: () => new Chat(credential, "run_1").reply({ model: "m", messages: [] }, { signal }),
  };
}

test.each(["get", "chat"])("a redirect is not followed (%s)", async (call) => {
  const gateway = await gatewayThat((response) => response.writeHead(307, { location: "/elsewhere" }).end());
  await expect(gateway[call]()).rejects.toMatchObject({ code: "not_a_gateway" });
  expect(gateway.seen).toHaveLength(1);
});

test.each(["get", "chat"])("an answer that breaks off is a gateway out of reach (%s)", async (call) => {
  const gateway = await gatewayThat((response) => response.write("data: {", () => response.destroy()));
  await expect(gateway[call]()).rejects.toMatchObject({ code: "unreachable" });
});

test("requests share a connection", async () => {
  const { get, seen } = await gatewayThat((response) => response.end("{}"));
  await get();
  await get();
  expect(seen).toEqual([seen[0], seen[0]]);
});
