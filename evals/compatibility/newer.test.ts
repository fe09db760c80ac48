import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startWorker } from "../../runner/embedded/workerd.ts";
import { CHAT, hello } from "../support/chat.ts";
import { clientOf } from "../support/gateway.ts";
import { releases } from "./releases.ts";
import { readAsText } from "./sample/as-text.ts";
import { openDesk } from "./sample/desk.ts";
import { layOut } from "./sample/keep.ts";

const LATEST = releases().at(-1);
const SLOW = { timeout: 300_000 };
const REFUSAL = /was written by a newer Gatehouse \(.*\), and is left as it is\. Upgrade/;

/** The number 63, as V8 serialises it. */
const laterStorage = (text) => text.replace(/(?<='version',X'FF..49)\w+/, "7E");

/** The latest sample, with each file that a pattern matches made to look like a later release's. */
async function fromTheFuture(edits: [RegExp, (text: string) => string][]) {
  const desk = await openDesk();
  const edit = (text, path) =>
    edits.reduce((sofar, [files, change]) => (files.test(path) ? change(sofar) : sofar), text);
  return { ...desk, facts: layOut(LATEST, desk.root, edit) };
}

test(
  "a file from a newer Gatehouse stops the command that needs it, and is left as it is",
  SLOW,
  async () => {
    const later = (text) => text.replace(/(?<="format": ?)\d+|(?<=^format = )\d+/gm, "9");
    const { root, gatehouse, facts } = await fromTheFuture([
      [/^(work\/.*config\.toml|teammate|eval|shop|export|home\/gateway\/credentials)/, later],
      // Only its last stint is a later release's.
      [/journal/, (text) => text.replace(/(?<=\n.*"format":)\d+/, "9")],
    ]);
    // A commit that is edited gets another id, so git is told to show an edited one in its place.
    execSync(
      `cd home/snapshots/* && for id in $(git for-each-ref --format='%(objectname)' | sort -u); do
      git replace $id $(git cat-file commit $id | sed 's/"format":[0-9]*/"format":9/' | git hash-object -wt commit --stdin)
    done`,
      { cwd: root, env: { PATH: process.env.PATH } },
    );
    const stored = () => readAsText(root, ["home", "teammate", "work", "shop", "eval"], /lock$|\.log$/);
    const before = stored();

    for (const [words, what, options] of [
      ["config", "config.toml"],
      [`resume ${facts.blocked_run}`, "journal.jsonl"],
      [`undo ${facts.finished_run}`, "A snapshot"],
      ["tokens", "gateway/credentials.json"],
      ["tokens", "logins/credentials.json", { env: { GATEHOUSE_HOME: join(root, "teammate") } }],
      ["eval report ../eval", "results.json"],
      ["scribe check", "notes.json", { cwd: "shop" }],
      ["improve --check true", "improve-notes", { cwd: "shop" }],
    ]) {
      const { exitCode, stderr } = await gatehouse(words, options);
      expect([exitCode, stderr], words).toEqual([
        2,
        expect.stringMatching(new RegExp(`${what}.* ${REFUSAL.source}`)),
      ]);
    }
    expect(await gatehouse(`ledger verify ../export.jsonl --key ${"0".repeat(64)}`)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(REFUSAL),
    });
    expect(stored()).toEqual(before);
  },
);

test(
  "a database from a newer Gatehouse keeps the embedded gateway from starting, and is left as it is",
  SLOW,
  async () => {
    const { home, gatehouse } = await fromTheFuture([
      [/\/d1\/.*\w{64}/, (text) => `${text}INSERT INTO d1_migrations (name) VALUES ('9999_later.sql');\n`],
    ]);
    // workerd counts even the transactions that only read.
    const stored = () =>
      Object.values(readAsText(home, ["gateway/data/d1"], /metadata/))
        .join()
        .replace(/.*"_cf_METADATA".*/, "");
    const before = stored();

    expect(await gatehouse("tokens")).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(REFUSAL) });
    expect(stored()).toEqual(before);
  },
);

test(
  "an Account, a Mailbox, a Dispatcher or a key from a newer Gatehouse is refused over HTTP, and left as it is",
  SLOW,
  async () => {
    const { home, gatehouse, facts } = await fromTheFuture([
      [/Mailbox|Dispatcher/, laterStorage],
      [/Account/, (text) => (text.includes('INSERT INTO "grants"') ? laterStorage(text) : text)],
      [/\/d1\//, (text) => text.replace(/(?<=INSERT INTO "providers".*')v1(?=\.\w+\.\w+')/g, "v9")],
    ]);
    const later = () =>
      Object.values(readAsText(home, ["gateway/data/do"])).filter((text) => text.includes("497E'"));
    const before = later();
    const { secret_key, tokens } = JSON.parse(readFileSync(join(home, "gateway/credentials.json"), "utf8"));
    const worker = await startWorker({
      folder: join(home, "gateway/data"),
      port: 0,
      adminToken: tokens.admin,
      secretKey: secret_key,
    });
    let stopping: Promise<void> | undefined;
    const stop = () => (stopping ??= worker.stop());
    onTestFinished(stop);
    const admin = clientOf(worker, tokens.admin);
    const [channel] = (await admin.ok("GET /v1/channels")).data;
    const fresh = clientOf(
      worker,
      (await admin.ok("POST /v1/tokens", { name: "fresh", role: "agent" })).token,
    );

    const answers = {
      Account: await clientOf(worker, facts.agent_token).send(CHAT, hello("everyday")),
      Mailbox: await admin.send(`GET /v1/channels/${channel.id}/people`),
      Dispatcher: await admin.send("GET /v1/webhooks"),
      holds: await fresh.send(CHAT, hello("everyday")),
    };
    for (const [what, { status, body }] of Object.entries(answers))
      expect([status, body.error?.message]).toEqual([
        503,
        expect.stringMatching(`${what} ${REFUSAL.source}`),
      ]);
    const env = { GATEHOUSE_URL: worker.url, GATEHOUSE_TOKEN: facts.agent_token };
    expect(await gatehouse("run Greet", { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(REFUSAL),
    });

    await stop();
    expect([before.length, later()]).toEqual([3, before]);
  },
);
