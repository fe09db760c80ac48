import { expect, test } from "vitest";
import { explainFailure } from "./failures.ts";
import { Fault } from "./normalise/fault.ts";

const messageFor = (status, body, baseUrl) =>
  explainFailure(new Fault({ kind: "error", status, body }), { providerId: "box", baseUrl }).message;

test.each([
  [404, "Cannot POST /made-up-secret/v1/chat/completions", "http://box:8000/made-up-secret/v1"],
  [502, "The tunnel made-up-secret.tunnel.example is offline.", "https://made-up-secret.tunnel.example/v1"],
  [
    400,
    "No route for /accounts/made-up-secret/ai",
    "https://api.example/client/accounts/made-up-secret/ai/v1",
  ],
])("a %d that repeats a secret of the provider's URL has it masked", (status, body, baseUrl) => {
  expect(messageFor(status, body, baseUrl)).toContain(body.replace("made-up-secret", "[masked]"));
});

test("a 404 says what to check, and keeps the provider's link", () => {
  const body = "See https://openrouter.ai/models";
  expect(messageFor(404, body, "https://openrouter.ai/api/v1")).toMatch(new RegExp(`base_url.*${body}$`));
});
