import { expect, test } from "vitest";
import { tokensFromEnvironment, urlFromEnvironment } from "./environment.ts";

test.each([
  ["https://gate.example", "https://gate.example"],
  [" https://gate.example/ ", "https://gate.example"],
  ["https://gate.example/v1", "https://gate.example"],
  ["http://127.0.0.1:8787/v1/", "http://127.0.0.1:8787"],
  ["https://gate.example/team/v1", "https://gate.example/team"],
  ["http://v1", "http://v1"],
  ["", undefined],
])("GATEHOUSE_URL=%j means %s", (GATEHOUSE_URL, url) => {
  expect(urlFromEnvironment({ GATEHOUSE_URL })).toBe(url);
});

test.each([
  "localhost:8787",
  "gate.example",
  "ftp://gate.example",
  "https://me:hunter2@gate.example",
  "https://gate.example?key=hunter2",
])("GATEHOUSE_URL=%s is refused without being repeated", (GATEHOUSE_URL) => {
  expect(() => urlFromEnvironment({ GATEHOUSE_URL })).toThrow(/^GATEHOUSE_URL (?!.*hunter2)/);
});

test("tokens are trimmed, and a blank one is no token", () => {
  const tokens = tokensFromEnvironment({ GATEHOUSE_TOKEN: " abc\r\n", GATEHOUSE_ADMIN_TOKEN: " " });
  expect(tokens).toStrictEqual({ agent: "abc" });
});

test.each(["a\nb", "abc…"])("the token %j is refused, by its variable's name", (token) => {
  expect(() => tokensFromEnvironment({ GATEHOUSE_APPROVER_TOKEN: token })).toThrow(
    "GATEHOUSE_APPROVER_TOKEN",
  );
});
