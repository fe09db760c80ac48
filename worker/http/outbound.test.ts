import { afterEach, expect, test, vi } from "vitest";
import { send } from "../directory/service/send.ts";
import { readerFor } from "../providers/listings/reader.ts";
import { fetchOutside } from "./outbound.ts";

afterEach(() => vi.unstubAllGlobals());

/** Stands in for `fetch` on Cloudflare, whose network gives every answer its own `server`. */
function answerWith(status) {
  const fetch = vi.fn(async () => new Response("", { status, headers: { server: "cloudflare" } }));
  vi.stubGlobal("fetch", fetch);
  return fetch;
}

test("Cloudflare's cache is passed by, which would keep a service's report.csv for hours", async () => {
  const fetch = answerWith(200);

  await fetchOutside("https://service.example/report.csv", {});

  expect(fetch.mock.calls[0][1]).toMatchObject({ cache: "no-store", redirect: "manual" });
});

test.each([
  [524, "unknown"],
  [520, "unknown"],
  [502, "failed"],
  [403, "failed"],
])("a capability's request that ends in HTTP %i is %s", async (status, outcome) => {
  answerWith(status);

  const sighting = await send({ method: "POST", url: "https://service.example/pay" }, {}, "");

  expect(sighting.status).toBe(outcome);
});

test.each([
  ["https://mistyped.example/v1", 530, "could not resolve the host's name"],
  ["http://192.0.2.1:8000/v1", 403, "give the host a name"],
  ["https://provider.example/v1", 403, "Check its key"],
])("listing the models at %s, which gives HTTP %i, says: %s", async (base_url, status, advice) => {
  answerWith(status);

  await expect(readerFor({ id: "p", base_url }, undefined)("models")).rejects.toThrow(advice);
});
