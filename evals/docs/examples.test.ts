import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { Config } from "../../runner/config/schema.ts";
import { readServers } from "../../runner/extensions/mcp/config.ts";
import { TaskFile } from "../../runner/workflows/eval/task.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { NewCapability } from "../../shared/wire/capabilities.ts";
import { SignedCheckpoint } from "../../shared/wire/checkpoint.ts";
import { NewPolicy } from "../../shared/wire/policies.ts";
import { PAGES } from "./manual.ts";

const PARSERS = { toml: parseToml, json: JSON.parse, yaml: parseYaml };

/** What reads each kind of example, by a key that marks it. One with none of them is a config. */
const READERS = {
  rules: (policy) => NewPolicy.parse({ id: "example", ...policy }),
  parameters: (capability) => NewCapability.parse(capability),
  probe: (task) => TaskFile.parse(task),
  mcpServers(file) {
    const folder = scratchFolder({ "mcp.json": JSON.stringify(file) });
    expect(readServers({ home: folder, workspace: folder }).problems).toEqual([]);
  },
  // Its ids and hashes are left out, so only a value's format may be wrong.
  checkpoint(line) {
    const { issues } = SignedCheckpoint.safeParse(line).error;
    expect(issues.filter(({ code }) => code !== "invalid_format")).toEqual([]);
  },
};

const EXAMPLES = PAGES.flatMap(({ path, blocks }) =>
  blocks.filter(({ language }) => language in PARSERS).map((block) => ({ path, ...block })),
);

test.each(EXAMPLES)("$path has valid $language", ({ language, code }) => {
  const example = PARSERS[language](code);
  const [, read = Config.parse] = Object.entries(READERS).find(([key]) => key in example) ?? [];

  expect(() => read(example)).not.toThrow();
});
