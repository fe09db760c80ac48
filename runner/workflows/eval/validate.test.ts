import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installation } from "../../config/installation.ts";
import { isPresent, needs } from "../../workspace/needs.fixture.ts";
import { fillGoCache } from "../../workspace/sandbox/go-cache.fixture.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { Prober } from "./probe.ts";
import { layOver, withStage } from "./stage.ts";
import { loadTasks } from "./task.ts";
import { faultsOf } from "./validate.ts";

function validate(tasks, prepare) {
  return withStage(tasks, async (stage) => {
    const bench = {
      stage,
      prober: await Prober.open(stage, { sandbox: isPresent("bubblewrap") }),
      signal: new AbortController().signal,
    };
    await prepare?.(stage);
    const faults = {};
    for (const task of tasks) faults[task.name] = await faultsOf(task, bench);
    return faults;
  });
}

/** With no sandbox there is none, and Go uses the user's. */
async function fillProbersGoCache({ folder }) {
  if (!isPresent("bubblewrap")) return;
  const caches = join(folder, "probe/state/caches");
  await fillGoCache(join(caches, readdirSync(caches)[0], "general/go-build"));
}

const taskWith = (probe, files = {}) =>
  scratchFolder({
    "t/task.toml": `prompt = "Go"\n[probe]\n${probe}`,
    "t/repo/a": "old",
    "t/solution/a": "new",
    ...files,
  });

describe("the tasks that come with Gatehouse", () => {
  for (const [tag, program] of Object.entries({ javascript: "node", python: "python3", go: "go" })) {
    const options = { ...needs(program), timeout: 300_000 };
    test(`${tag}: each probe fails untouched or cheated, and passes solved`, options, async () => {
      const tasks = loadTasks(installation.evalTasks, [tag]);
      const faults = await validate(tasks, tag === "go" ? fillProbersGoCache : undefined);
      expect(faults).toEqual(Object.fromEntries(tasks.map(({ name }) => [name, []])));
    });
  }

  test("are all in one of those languages", () => {
    expect(loadTasks(installation.evalTasks, ["javascript", "python", "go"])).toEqual(
      loadTasks(installation.evalTasks),
    );
  });
});

test.each([
  ['command = "true"', {}, "passes with nothing done"],
  ['command = "grep new a"\nexpect = "^newer$"', {}, "does not match ^newer$"],
  ['command = "sleep 60"\ntimeout_s = 0.1', {}, "stopped after 0.1 s"],
  ['command = "grep new a"', { "t/cheats/near/a": "not new" }, "passes with the cheat near"],
])("a faulty probe is found: %j", async (probe, files, fault) => {
  expect(await validate(loadTasks(taskWith(probe, files)))).toEqual({ t: [expect.stringContaining(fault)] });
});

test.each([
  ['command = "true"\ntimeout = 3', 'Unknown field "probe.timeout"'],
  ['command = "true"\nexpect = "("', "expected a regular expression"],
  ['command = " "', '"probe.command" is not valid'],
  ["command = ", "line 3"],
])("a bad task file is named: %j", (probe, message) => {
  expect(() => loadTasks(taskWith(probe))).toThrow(new RegExp(`task.toml.*${message}`));
});

test.each([
  [{ "u/repo/a": "", "u/task.toml.txt": "" }, "u has no task.toml"],
  [{ "t/probe": "exit 1" }, "probe is a file"],
])("a task that is laid out wrongly is named: %j", (files, message) => {
  expect(() => loadTasks(taskWith('command = "true"', files))).toThrow(message);
});

test("a link to a task is a task of the link's name", () => {
  const folder = taskWith('command = "true"');
  symlinkSync("t", join(folder, "u"));
  expect(loadTasks(folder).map(({ name }) => name)).toEqual(["t", "u"]);
});

test("a probe's files replace a link, and are not written through it", () => {
  const [workspace, outside] = [scratchFolder(), scratchFolder()];
  symlinkSync(outside, join(workspace, "tests"));
  symlinkSync(join(outside, "made"), join(workspace, "probe.js"));
  layOver(scratchFolder({ "tests/made": "x", "probe.js": "x" }), workspace);
  expect(["tests/made", "probe.js"].map((path) => existsSync(join(workspace, path)))).toEqual([true, true]);
  expect(existsSync(join(outside, "made"))).toBe(false);
});
