import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { refusal, toolsIn } from "./tools.fixture.ts";

describe.each([
  ["read_file", {}],
  ["write_file", { content: "new" }],
  ["edit_file", { old_string: "old", new_string: "new" }],
  ["search", { pattern: "old" }],
])("%s", (tool, args) => {
  test.each([
    ["link", "file"],
    ["folder/file", "file"],
    ["folder/new/deeper", "new/deeper"],
    ["dangling", "missing"],
    ["chain/deeper", "missing/deeper"],
  ])("refuses %s and gives the real path", async (path, real) => {
    const { call, workspace } = toolsIn();
    const outside = scratchFolder({ file: "old" });
    const links = {
      link: `${outside}/file`,
      folder: outside,
      dangling: `${outside}/missing`,
      chain: "dangling",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, `${workspace}/${name}`);
    expect(await call(tool, { path, ...args })).toMatchObject(
      refusal(`${outside}/${real}. Call the tool again`),
    );
    expect(readdirSync(outside)).toEqual(["file"]);
    expect(readFileSync(`${outside}/file`, "utf8")).toBe("old");
  });

  test("refuses the state folder, by its name and through a link", async () => {
    const { call, workspace, bytes } = toolsIn({ "state/token": "old" });
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GATEHOUSE_HOME", `${workspace}/state`);
    symlinkSync("state", `${workspace}/link`);
    for (const path of ["state/token", "link/token", "state/config.toml"]) {
      expect(await call(tool, { path, ...args })).toMatchObject(refusal("closed to every tool"));
    }
    expect([readdirSync(`${workspace}/state`), String(bytes("state/token"))]).toEqual([["token"], "old"]);
  });

  test("takes .. by its spelling, as the gate does", async () => {
    const { call, workspace } = toolsIn({ file: "old" });
    const outside = scratchFolder({ "sub/x": "", file: "outside" });
    symlinkSync(`${outside}/sub`, `${workspace}/link`);
    const result = await call(tool, { path: "link/../file", ...args });
    expect(result).toMatchObject({ ok: true, content: expect.not.stringMatching(/outside|No matches/) });
    expect(readFileSync(`${outside}/file`, "utf8")).toBe("outside");
  });

  test("works on an absolute path and on one in the home folder", async () => {
    const home = scratchFolder({ a: "old", b: "old" });
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("HOME", home);
    const { call, workspace } = toolsIn();
    expect((await call(tool, { path: `${home}/a`, ...args })).ok).toBe(true);
    expect((await call(tool, { path: "~/b", ...args })).ok).toBe(true);
    expect(readdirSync(workspace)).toEqual([]);
  });

  test.each([
    ["pipe", "pipe, socket or device"],
    ["loop", "loop of links"],
    ["file/below", "as if it were a folder"],
    ["a\0b", "NUL"],
    ["x".repeat(30_000), "too long"],
  ])("explains bad path %#", async (path, message) => {
    const { call, workspace } = toolsIn({ file: "" });
    execFileSync("mkfifo", [`${workspace}/pipe`]);
    symlinkSync("loop", `${workspace}/loop`);
    expect(await call(tool, { path, ...args })).toMatchObject(refusal(message));
  });
});

test("a missing file and a folder say what to try", async () => {
  const { call } = toolsIn({ "src/a": "" });
  expect(await call("read_file", { path: "b" })).toMatchObject(refusal("does not exist. Use search"));
  expect(await call("write_file", { path: "src", content: "" })).toMatchObject(refusal("is a folder"));
});

test.each(["src/lib/a.js", "home/me/project/lib/a.js"])(
  "%s is answered with the file that was meant",
  async (path) => {
    const { call } = toolsIn({ "lib/a.js": "one\n" });
    expect(await call("read_file", { path })).toMatchObject(refusal("does not exist, but lib/a.js does."));
  },
);
