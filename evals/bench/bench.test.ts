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

test.each(["gateway", "soak"])(
  "the %s benchmark still runs, and finds its calls in the ledger",
  async (name) => {
    const env = { GATEHOUSE_PEERS: "" };
    const { stdout } = await execaNode("scripts/bench.js", [name, "--quick", "--json"], { env });

    const { comparisons, notes } = JSON.parse(stdout);
    expect(comparisons[0].ours).toBeGreaterThan(0);
    expect(notes[0]).toMatch(/The ledger has all [1-9]\d* calls, .* [1-9]\d* verdicts/);
  },
);

test("the runner's benchmark still runs, and finds its calls in the ledger", async () => {
  const env = { GATEHOUSE_PEERS: "" };
  const { stdout } = await execaNode("scripts/bench.js", ["runner", "--quick", "--json"], { env });

  const { comparisons, notes } = JSON.parse(stdout);
  expect(comparisons.filter(({ target, ours }) => target && ours > 0)).toHaveLength(7);
  expect(notes[0]).toMatch(/The ledger has all [1-9]\d* model calls and [1-9]\d* verdicts/);
});

test("pi's eval is skipped where pi is not installed", async () => {
  const { stdout } = await execaNode("scripts/bench.js", ["pi-eval"], { env: { GATEHOUSE_PEERS: "" } });

  expect(stdout).toMatch(/^pi was skipped: .*GATEHOUSE_PEERS/);
});

test.each(["shell", "journal"])("the growth benchmark still measures %s", async (job) => {
  const { stdout } = await execaNode("scripts/bench.js", ["growth", job, "--quick"]);

  expect(stdout).toMatch(new RegExp(`^${job} .* [\\d.]+$`, "m"));
});
