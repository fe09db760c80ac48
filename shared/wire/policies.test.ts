import { expect, test } from "vitest";
import { NewPolicy, Policy } from "./policies.ts";

test.each([
  { path: "src/!(safe)" },
  { path: "{a,b}".repeat(7) },
  { path: "../shared" },
  { argv: ["git push"] },
  { origin: "https://example.com:443" },
  { lifts: "network" },
])("a rule with %j cannot be saved, but one that is stored can be read", (fields) => {
  const rule = { capability: "bash", verdict: "deny", reason: "Ours.", ...fields };
  const policy = { id: "team", rules: [rule] };

  expect(NewPolicy.safeParse(policy).success).toBe(false);
  expect(Policy.parse({ ...policy, version: 1, built_in: false }).rules).toMatchObject([rule]);
});
