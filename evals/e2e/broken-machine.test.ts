import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { installation } from "../../runner/config/installation.ts";
import { findHost } from "../../runner/embedded/host-record.ts";
import { endProcess } from "../../runner/machine/processes.ts";
import { startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { newUser } from "../support/user.ts";

const RUN = ["run", "Do it", "--no-check", "--yes"];
const SLOW = { timeout: 120_000 };
const call = (name, args) => ({ calls: [{ name, arguments: args }] });

/** Each step is taken once, whatever becomes of its reply. Gives the command that adds the model. */
async function modelTaking(steps) {
  const model = await startScriptedModel(() => (steps.shift() ?? (() => ({ content: "Done." })))());
  onTestFinished(model.close);
  return ["providers", "add", "scripted", "--free", "--base-url", model.baseUrl];
}

/** A file system of 16 MB that only the commands run through this can see. `reach` is the test's way in. */
async function smallDisk() {
  const folder = scratchFolder();
  const mount = `mount -t tmpfs -o size=16m small "$0" && mkdir "$0/work" && echo && cat`;
  const holder = execa("unshare", ["--map-root-user", "--mount", "sh", "-c", mount, folder], {
    reject: false,
  });
  await Promise.race([once(holder.stdout, "data"), holder.then((failure) => Promise.reject(failure))]);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    GATEHOUSE_HOME: `${folder}/state`,
    GATEHOUSE_DISCOVER: "off",
  };
  const reach = (path) => `/proc/${holder.pid}/root${folder}/${path}`;
  const enter = [
    `--target=${holder.pid}`,
    "--user",
    "--mount",
    "--preserve-credentials",
    `--wd=${reach("work")}`,
  ];
  const gatehouse = (...args) =>
    execa("nsenter", [...enter, process.execPath, installation.command, ...args], {
      env,
      extendEnv: false,
      input: "",
      reject: false,
    });
  onTestFinished(() => gatehouse("gateway", "stop").finally(() => holder.stdin.end()));
  return { folder, reach, gatehouse };
}

test("a disk that fills in mid-run is named, and the run goes on once there is room", {
  ...SLOW,
  ...needs("Linux", "bubblewrap"),
}, async () => {
  const { folder, reach, gatehouse } = await smallDisk();
  const isFull = `The disk that holds ${folder}/state is full. Free some space on it.`;
  writeFileSync(reach("work/notes.txt"), "Mine.");
  await gatehouse(
    ...(await modelTaking([
      () => ({
        calls: [
          { name: "read_file", arguments: { path: "notes.txt" } },
          { name: "bash", arguments: { command: "echo once >> ran.txt; head -c 16M /dev/zero > filler" } },
          {
            name: "edit_file",
            arguments: { path: "notes.txt", old_string: "Mine.", new_string: "x".repeat(9000) },
          },
        ],
      }),
    ])),
  );

  const stopped = await gatehouse(...RUN, "--no-sandbox", "--json");
  expect([stopped.exitCode, JSON.parse(stopped.stdout).reason]).toEqual([4, expect.stringContaining(isFull)]);
  expect(readFileSync(reach("work/notes.txt"), "utf8")).toBe("Mine.");
  expect(readdirSync(reach("work")).sort()).toEqual(["filler", "notes.txt", "ran.txt"]);
  expect(await gatehouse(...RUN)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(isFull) });

  rmSync(reach("work/filler"));
  expect(await gatehouse("resume", "--yes")).toMatchObject({ exitCode: 0 });
  expect(readFileSync(reach("work/ran.txt"), "utf8")).toBe("once\n");
  expect(await gatehouse("ledger", "verify")).toMatchObject({ exitCode: 0 });
});

test(
  "a run revives a killed gateway, sends nothing to what took its port, and names each fault",
  SLOW,
  async () => {
    const user = newUser();
    onTestFinished(user.close);
    const workspace = join(scratchFolder(), "work");
    mkdirSync(workspace);
    let visits = 0;
    const stranger = createServer((socket) => socket.destroy()).on("connection", () => visits++);
    onTestFinished(() => void stranger.close());
    const killHost = async () => {
      const { host, url } = findHost(user.home);
      await endProcess(host, 0);
      return Number(new URL(url).port);
    };
    const listing = call("search", {});
    await user.run(
      await modelTaking([
        () => killHost().then(() => listing),
        () => killHost().then((port) => stranger.listen(port, "127.0.0.1") && listing),
        () => rmSync(workspace, { recursive: true }) ?? listing,
      ]),
    );
    const reasonOf = async (args) => {
      const { exitCode, stdout } = await user.run([...args, "-C", workspace, "--json"]);
      return `${exitCode} ${JSON.parse(stdout).reason}`;
    };

    expect(await reasonOf(RUN)).toMatch(/^4 The embedded gateway has moved/);
    expect(await reasonOf(["resume"])).toMatch(/^4 The workspace .* has been deleted/);
    expect(visits).toBe(0);

    await user.run(["gateway", "stop"]);
    const database = join(user.home, "gateway/data/d1");
    for (const name of readdirSync(database, { recursive: true }).filter((name) => name.includes(".sqlite")))
      writeFileSync(join(database, name), "Not a database. ".repeat(500));
    expect(await user.run(["tokens", "list"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^gatehouse: .* database is damaged\..* restore .*$/),
    });
    expect(await user.run(["serve", "--port", "0"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(
        /SQLITE_NOTADB.*\ngatehouse: The gateway did not start.* restore .*data/s,
      ),
    });
  },
);

test("output that cannot be written is a failure, told in one line", needs("Linux"), async () => {
  const line = `"$0" "$1" --version > /dev/full`;
  expect(
    await execa("sh", ["-c", line, process.execPath, installation.command], { reject: false }),
  ).toMatchObject({
    exitCode: 2,
    stderr: "gatehouse: The disk that holds the output is full. Free some space on it.",
  });
});
