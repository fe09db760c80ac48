import { expect, test } from "vitest";
import { exportedKeyFor, isPrivate } from "./provider-copy.ts";

test.each([
  "localhost",
  "localhost.",
  "127.0.0.1",
  "[::1]",
  "192.168.1.5",
  "100.100.1.1",
  "[fd00::1]",
  "gpu",
  "mac.local",
])("Cloudflare cannot reach %s", (host) => expect(isPrivate(`http://${host}:8000/v1`)).toBe(true));

test.each(["api.example", "local.example", "203.0.113.9", "[2001:db8::1]"])("%s may be public", (host) =>
  expect(isPrivate(`https://${host}/v1`)).toBe(false),
);

test("an exported key goes only to the URL that it is for, and only with discovery on", () => {
  const env = { GROQ_API_KEY: "made-up" };
  const base_url = "https://api.groq.com/openai/v1";

  expect(exportedKeyFor({ base_url }, env)).toBe("made-up");
  expect(exportedKeyFor({ base_url: "https://groq.example/v1" }, env)).toBeUndefined();
  expect(exportedKeyFor({ base_url }, { ...env, GATEHOUSE_DISCOVER: "off" })).toBeUndefined();
});

test("the token that deploys is never stored as a provider's key", () => {
  const base_url = "https://api.cloudflare.com/client/v4/accounts/a/ai/v1";

  expect(
    exportedKeyFor({ base_url }, { CLOUDFLARE_ACCOUNT_ID: "a", CLOUDFLARE_API_TOKEN: "made-up" }),
  ).toBeUndefined();
});
