import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startSite } from "../../runner/tools/browser/browser.fixture.ts";
import { findChromium } from "../../runner/tools/browser/chromium.ts";
import { DISABLED_FEATURES } from "../../runner/tools/browser/disabled-features.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { CHAT, calling, hello } from "../support/chat.ts";
import { newTeam, propose, ticketLink } from "../support/console.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const PUSH = { command: "git push" };

describe("with Chromium", needs("Chromium"), () => {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--disable-gpu",
      DISABLED_FEATURES,
    ];
    browser = await chromium.launch({ executablePath: findChromium(process.cwd()), args });
  });
  afterAll(() => browser?.close());

  /** A new profile at this link. An error in a script, or a breach of the content security policy, fails the test. */
  async function visit(link, options) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return page;
  }

  const visitAs = async (client, options) => visit(await ticketLink(gateway, client), options);
  const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
  const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
  const shown = (scope, text) => scope.getByText(text).first().waitFor();

  test("a pending command is approved in the console, and the blocked run goes on", async () => {
    const command = "echo approved > proof.txt";
    const script = ({ body }) =>
      body.messages.at(-1).role === "tool"
        ? { content: "Done." }
        : calling("bash", { command, unsandboxed: true });
    const project = await newProject(gateway, script);
    const proof = join(project.folder, "proof.txt");
    const page = await visit((await project.gatehouse(["console"], project.asApprover)).stdout);
    await shown(page, "Nothing is waiting");

    const running = project.result(["run", "Write the proof", "--no-check", "--no-sandbox", "--wait", "50"]);
    const card = page.getByRole("article").filter({ hasText: command });
    await card.waitFor();
    expect(existsSync(proof)).toBe(false);
    await press(card, "Approve once");
    await shown(card, "Approved once by test.");

    const result = await running;
    expect(result).toMatchObject({ exitCode: 0, answer: "Done." });
    expect(readFileSync(proof, "utf8")).toBe("approved\n");
    expect(await project.agent.ledger({ status: "approved" })).toMatchObject([
      { decided_by: project.approver.id, scope: "once", automatic: false },
    ]);
    expect(page.url()).toBe(`${gateway.url}/console`);

    await follow(page, result.run_id);
    const step = (text) => page.getByRole("listitem").filter({ hasText: text }).first().innerText();
    expect(await step(command)).toContain("Gateway saw");
    expect(await step("The run ended")).toContain("Runner reported");
  });

  test.each([1280, 390])(
    "at %i px, a refresh moves no button, and keeps the focus and the note",
    async (width) => {
      const { agent, approver } = await newTeam(gateway);
      const [first, second] = [await propose(agent, "bash", PUSH), await propose(agent, "bash", PUSH)];
      const page = await visitAs(approver, { viewport: { width, height: 800 } });
      const card = (id) => page.locator(`#${id}`);
      const place = () => card(second).getByRole("button", { name: "Deny" }).boundingBox();
      await card(second).getByLabel("Note").fill("Use the sta");
      const before = await place();

      await gateway.admin.ok(`POST /v1/approvals/${first}/decision`, {
        decision: "deny",
        note: "No. ".repeat(200),
      });
      await card(await propose(agent, "bash", PUSH)).waitFor();
      await shown(card(first), "Denied by admin");
      expect(await place()).toEqual(before);
      expect(await page.title()).toBe("(2) Approvals · Gatehouse");

      await page.keyboard.type("ging remote\n");
      for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      await shown(card(second), "Denied by on-call");
      expect(await agent.ok(`GET /v1/approvals/${second}`)).toMatchObject({ note: "Use the staging remote" });

      // A refresh can show the decision before the form has its answer, and until then the card takes no key.
      await page.locator(`#${second}:not([aria-busy])`).waitFor();
      await page.keyboard.press("Enter");
      await shown(card(second), "Already decided. Denied by on-call");
    },
  );

  test("the inbox says when its session has ended", async () => {
    const { approver } = await newTeam(gateway);
    const page = await visitAs(approver);
    await shown(page, "Live: 0 waiting");
    await page.context().clearCookies();
    await expect.poll(() => page.locator("#pulse").innerText(), { timeout: 20_000 }).toContain("Signed out");
  });

  test("with no script, a person signs in at a link, grants a command, takes that back and signs out", async () => {
    const { agent, approver } = await newTeam(gateway);
    const id = await propose(agent, "bash", PUSH);
    const page = await visit(`${gateway.url}/console/approvals/${id}`, { javaScriptEnabled: false });
    await page.getByLabel("token").fill(` ${approver.secret} `);
    await press(page, "Sign in");
    await shown(page, "OUTSIDE the sandbox");
    await press(page, "Always");
    await shown(page, "Approved always by on-call");

    await follow(page, "Grants");
    await shown(page, "run git push");
    await press(page, "Remove");
    await shown(page, "No grants");
    expect((await agent.ok("GET /v1/grants")).data).toEqual([]);

    await press(page, "Sign out");
    await page.getByLabel("token").waitFor();
    expect(await page.context().cookies()).toEqual([]);
  });

  test("an agent's text stays text on every page, with what is invisible spelled out, and fits a phone", async () => {
    const text = `</title></textarea>"><img id=planted src=x>\u001b[2K\r\u202e`;
    const { agent, approver } = await newTeam(gateway, { name: text, budget_usd: 1 });
    await agent.ok(CHAT, hello((await gateway.model(() => ({ content: "Hi" }))).id));
    const id = await propose(agent, "bash", { command: `git push # ${text}${"x".repeat(300)}` });
    await propose(agent, "write_file", { path: "/srv/other/a.txt", content: `one\n${text}` });
    const { run_id } = await agent.ok(`GET /v1/approvals/${id}`);
    await agent.ok(`PATCH /v1/runs/${run_id}`, { outcome: "blocked", reason: text });
    const page = await visitAs(approver, { viewport: { width: 390, height: 800 } });

    for (const path of [
      "",
      "/approvals",
      `/approvals/${id}`,
      "/runs",
      `/runs/${run_id}`,
      "/spend",
      "/ledger",
    ]) {
      await page.goto(`${gateway.url}/console${path}`);
      const words = await page.locator("main").textContent();
      expect(words, path).toContain("<img id=planted src=x>\\x1b[2K\\r\\u{202e}");
      expect(words, path).not.toContain("\u202e");
      expect(await page.locator("#planted").count(), path).toBe(0);
      expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBeLessThanOrEqual(390);
    }
  });

  test("a page on another port can neither post a decision nor frame the console", async () => {
    const { agent, approver } = await newTeam(gateway);
    const id = await propose(agent, "bash", PUSH);
    const site = await startSite({
      "/": `<iframe src="${gateway.url}/console"></iframe>
        <form method="post" action="${gateway.url}/console/approvals/${id}"><button name="answer" value="once">Go</button></form>`,
    });
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(await ticketLink(gateway, approver));
    await page.goto(site.url);
    expect(await page.frames()[1].content()).not.toContain("git push");

    await press(page, "Go");
    await shown(page, "did not come from the console");
    expect(await agent.ok(`GET /v1/approvals/${id}`)).toMatchObject({ status: "pending" });
  });

  test("an admin makes a token, sees its secret once, revokes it, and switches a capability", async () => {
    const page = await visitAs(gateway.admin);
    await follow(page, "Tokens");
    await follow(page, "New token");
    await page.getByLabel("Name").fill("docs-bot");
    await page.getByLabel("Budget (USD)").fill("1,5");
    await press(page, "Create the token");
    expect(await page.getByRole("alert").innerText()).toContain("budget_usd");
    await page.getByLabel("Budget (USD)").fill("$1.50");
    await press(page, "Create the token");
    const made = gateway.as(await page.getByText(/^gth_/).innerText());
    expect(await made.ok("GET /v1/me")).toMatchObject({ name: "docs-bot", role: "agent", budget_usd: 1.5 });

    await follow(page, "Done");
    const row = page.getByRole("row", { name: "docs-bot" });
    await shown(row, "of $1.50 today");
    expect(await page.content()).not.toContain(made.secret);
    await follow(row, "Revoke");
    await press(page, "Revoke it");
    await shown(row, "revoked");
    expect((await made.send("GET /v1/me")).status).toBe(401);

    await follow(page, "Capabilities");
    await press(page, "Disable search");
    await shown(page, /^disabled$/);
    expect(await gateway.admin.ok("GET /v1/capabilities/search")).toMatchObject({ enabled: false });
    await press(page, "Enable search");
    await page.getByLabel("Disable search").waitFor();
  });
});
