import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { installation } from "../../runner/config/installation.ts";
import { SAMPLE_SOLUTION } from "../../runner/workflows/demo/sample.ts";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { scratchFolder, writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { ADMIN_TOKEN, useGateway } from "../support/gateway.ts";
import { readReference } from "../support/reference.ts";
import { atTerminal } from "../support/terminal.ts";
import { blocksIn, PAGES, ROOT, readPage } from "./manual.ts";

const gateway = useGateway();

const COMMIT =
  "git init -q && git add . && git -c user.name=A -c user.email=a@example.invalid commit -qm First";
const APP = `import OpenAI from "openai";
const tools = [{ type: "function", function: { name: "weather" } }];
const messages = [{ role: "user", content: "Is it cold?" }];
const { choices } = await new OpenAI().chat.completions.create({ model: "gpt-4o-mini", messages, tools });
console.log("Called", choices[0].message.tool_calls[0].function.name);`;

test("fix a bug", async () => {
  const [commands] = recipe("Fix a bug");
  const [{ id }, { secret }] = [
    await gateway.model(SAMPLE_SOLUTION),
    await gateway.token({ sandbox: "external" }),
  ];
  const developer = await person({
    GATEHOUSE_URL: gateway.url,
    GATEHOUSE_TOKEN: secret,
    GATEHOUSE_MODEL: id,
  });

  expect(await developer.sh(commands)).toMatch(/^success: .*^\+ +const leftOver.*^done: /ms);
  expect(await developer.sh("git status --short")).toBe("");
});

test("give a team budgets and a policy", async () => {
  const [policy, inviting, working, watching, reporting] = recipe("Give a team");
  const { id } = await gateway.model(inOrder(calling("bash", { command: "git push" }), { content: "Done." }));
  const [lead, ana] = [await admin(), await person({ TEAM_URL: gateway.url, GATEHOUSE_MODEL: id })];
  writeFiles(lead.folder, { "team.toml": policy });
  await lead.sh(inviting);
  cpSync(join(lead.folder, "ana.txt"), join(ana.folder, "ana.txt"));
  await ana.sh(
    "git init -q --bare ../remote && git remote add origin ../remote && git config push.default current",
  );

  const work = ana.sh(working);
  const terminal = atTerminal({ ...lead, asApprover: {} }, watching.trim().split(" ").slice(1));
  await terminal.shown(/ana-agent.*git push.*Allow it\?/s);
  terminal.type("y\r");
  await work;

  expect(await ana.sh("git -C ../remote log --all --format=%s")).toBe("First");
  expect(await lead.sh(reporting)).toMatch(/ana-agent +2 .* approved .*\$40\.00 a month/s);
});

test("put an OpenAI application behind the gateway", async () => {
  const [commands] = recipe("Put an OpenAI");
  const { route } = await gateway.provider(() => calling("weather", {}));
  await gateway.modelOn([route], { id: "gpt-oss-120b" });
  const owner = await admin({ GATEHOUSE_TOKEN: (await gateway.token()).secret });
  writeFiles(owner.folder, { "app.js": APP });
  symlinkSync(join(ROOT, "node_modules"), join(owner.folder, "node_modules"));

  expect(await owner.sh(commands)).toMatch(/^Called weather$.*^\d{4}-\d\d-\d\d +1 /ms);
});

test("run in CI", async () => {
  const [once, inJob] = recipe("Run in CI");
  const { id } = await gateway.model(SAMPLE_SOLUTION);
  const GATEHOUSE_TOKEN = await (await admin()).sh(once);
  const job = await person({ GATEHOUSE_URL: gateway.url, GATEHOUSE_TOKEN, GATEHOUSE_MODEL: id });

  await job.sh(inJob);

  const kept = (name) => readFileSync(join(job.folder, "..", name), "utf8");
  expect(JSON.parse(kept("receipt.json"))).toMatchObject({ outcome: "success" });
  expect(kept("fix.patch")).toContain("+  const leftOver");
  expect((await gateway.as(GATEHOUSE_TOKEN).ledger({ verdict: "deny" })).length).toBe(0);
  expect(existsSync(join(job.env.GATEHOUSE_HOME, "gateway/data"))).toBe(false);
});

test("every route that the manual names is in the API's reference", async () => {
  const { operations } = await readReference(gateway);
  const anyId = (route) => route.replace(/\{\w+\}|:\w+|(?<=\/)[A-Z]+\b/g, "*");
  const known = [...operations.keys()].map(anyId);
  const named = PAGES.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:(?:GET|POST|PATCH|DELETE) |(?<=`|_URL))\/v1\/[\w/:{}]+/g)].map(([route]) => ({
      path,
      route,
    })),
  );

  expect(named).not.toEqual([]);
  expect(named.filter(({ route }) => !known.some((whole) => whole.endsWith(anyId(route))))).toEqual([]);
});

/** The code blocks of the section whose heading starts so. */
function recipe(heading) {
  const sections = readPage("docs/recipes.md").text.split(/^## /m);
  return blocksIn(sections.find((section) => section.startsWith(heading))).map(({ code }) => code);
}

function admin(variables) {
  return person({ GATEHOUSE_URL: gateway.url, GATEHOUSE_ADMIN_TOKEN: ADMIN_TOKEN, ...variables });
}

/** Someone with a clean home, `gatehouse` on their PATH, and the sample project in a repository. */
async function person(variables) {
  const [bin, HOME, folder] = [scratchFolder(), scratchFolder(), join(scratchFolder(), "project")];
  symlinkSync(installation.command, join(bin, "gatehouse"));
  cpSync(installation.sampleProject, folder, { recursive: true });
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME,
    GATEHOUSE_HOME: join(HOME, "state"),
    GATEHOUSE_DISCOVER: "off",
    ...variables,
  };
  const sh = async (script) =>
    (await execa("bash", ["-euc", script], { cwd: folder, env, extendEnv: false, input: "" })).stdout;
  await sh(COMMIT);
  return { folder, env, sh };
}
