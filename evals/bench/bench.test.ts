import { execaNode } from "execa";
import { expect, test } from "vitest";

test("the ledger's benchmark still runs", async () => {
  const { stdout } = await execaNode("scripts/bench.js", ["ledger", "--quick"]);

  expect(stdout).toMatch(/^usage\?group_by=day +[\d.]+ +[\d.]+ +[\d.]+$/m);
});

test("the billing benchmark still counts rows", async () => {
  const { stdout } = await execaNode("scripts/bench.js", ["billing", "--quick"]);

  expect(stdout).toMatch(/step of a run(\D+[1-9][\d.]*){5}/);
});
