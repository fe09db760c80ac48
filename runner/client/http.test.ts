import { expect, test } from "vitest";
import * as z from "zod";
import { serve } from "../machine/serve.fixture.ts";
import { Api } from "./api.ts";
import { Chat } from "./chat.ts";

async function gatewayThat(answer) {
  const seen = [];
  const url = await serve((request, response) => {
    seen.push(request.socket.remotePort);
    request.resume().once("end", () => answer(response));
  });
  const credential = { url, token: "for-this-test" };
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
