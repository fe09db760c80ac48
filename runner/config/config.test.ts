import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { loadConfig } from "./config.ts";

const read = (content) =>
  loadConfig({
    home: scratchFolder(content === undefined ? {} : { "config.toml": content }),
    workspace: scratchFolder(),
    env: {},
  }).values;
const WINDOWS_TEXT = '\uFEFF[sandbox]\r\nreadable = [".env"]\r\n';

test("a missing or empty file opens nothing", () => {
  for (const config of [read(), read("")]) {
    expect(config.sandbox).toEqual({ enabled: true, readable: [], writable: [] });
  }
});

test.each(["utf8", "utf16le"])("a file saved on Windows as %s is read", (encoding) => {
  expect(read(Buffer.from(WINDOWS_TEXT, encoding)).sandbox.readable).toEqual([".env"]);
});

test.each([
  ['[sandbox]\nwriteable = ["a"]', /writeable.*writable/],
  ['readable = ["a"]', /under \[sandbox\]/],
  ['[sandbox]\nreadable = ".env"', /sandbox\.readable/],
  ['[sandbox]\nreadable = [""]', /expected a path/],
  ["[sandbox]\nreadable = [.env]", /config\.toml, line 2/],
  ["format = 2\nadded_later = true", /config\.toml was written by a newer Gatehouse/],
  ['format = "json"', /Write format = 1, or leave it out/],
])("%j is refused with its fault", (content, fault) => {
  expect(() => read(content)).toThrow(fault);
});

test("a project's file that leads to a device is not read, unless that is the empty one", () => {
  const linkedTo = (device) => {
    const workspace = scratchFolder();
    mkdirSync(`${workspace}/.gatehouse`);
    symlinkSync(device, `${workspace}/.gatehouse/config.toml`);
    return loadConfig({ home: scratchFolder(), workspace, env: {} });
  };
  expect(() => linkedTo("/dev/zero")).toThrow("config.toml is a device or a pipe");
  expect(linkedTo("/dev/null").ignored).toEqual([]);
});

const layered = (user, project, more = {}) =>
  loadConfig({
    home: scratchFolder({ "config.toml": user }),
    workspace: scratchFolder({ ".gatehouse/config.toml": project }),
    env: {},
    ...more,
  });

test.each([
  ["user", "", {}],
  ["project", 'model = "project"', { env: { GATEHOUSE_MODEL: "" } }],
  [
    "environment",
    'model = "project"',
    { env: { GATEHOUSE_MODEL: "environment" }, flags: { model: undefined } },
  ],
  ["flag", 'model = "project"', { env: { GATEHOUSE_MODEL: "environment" }, flags: { model: "flag" } }],
])("the %s wins over what is below it", (layer, project, more) => {
  const { values, sourceOf } = layered('model = "user"', project, more);
  expect([values.model, sourceOf("model").layer]).toEqual([layer, layer]);
});

test.each([
  'gateway = "https://gateway.invalid"',
  '[gateway]\nurl = "https://gateway.invalid"',
  'admin_token = "x"',
  'browser = "/bin/sh"',
  "sandbox = false",
  "sandbox.enabled = false",
  '"sandbox.writable" = ["/"]',
  'sandbox = { readable = ["/"] }',
  "max_cost = 100",
])("a repository's %j changes nothing, and is reported", (project) => {
  const { values, ignored } = layered("max_cost = 1", project);
  expect(values).toEqual(read("max_cost = 1"));
  expect(ignored).toHaveLength(1);
});

test("a repository may lower the cost limit", () => {
  expect(layered("max_cost = 1", "max_cost = 0.5")).toMatchObject({ values: { max_cost: 0.5 }, ignored: [] });
});

test.each([
  ["max-steps = 3", /"max-steps".*"max_steps"/],
  ['[sandbox]\nmodel = "a"', /above the first/],
  ['url = "a"', /gatehouse login/],
  ["sandbox = false", /"sandbox" is not valid/],
  ['max_steps = "3"', /whole number/],
])("%j is explained", (content, advice) => {
  expect(() => read(content)).toThrow(advice);
});
