import { chmodSync, existsSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { ACCEPT_WEAKENING } from "../../shared/weakening.ts";
import { CHAT, hello } from "../support/chat.ts";
import { newTeam, propose, ticketLink } from "../support/console.ts";
import { useGateway } from "../support/gateway.ts";
import { newUser } from "../support/user.ts";

const gateway = useGateway();
const PUSH = { command: "git push" };
const SIGN_IN_FORM = 'id="token"';

/** A GET, or with `form` a POST, as the console's own pages make them. */
async function request(path, { cookie = "", form, headers = { origin: gateway.url } } = {}) {
  const init = form && { method: "POST", body: new URLSearchParams(form) };
  const url = path.startsWith("http") ? path : `${gateway.url}/console${path}`;
  const response = await fetch(url, { ...init, headers: { cookie, ...headers }, redirect: "manual" });
  const html = await response.text();
  const [given] = response.headers.getSetCookie();
  return {
    status: response.status,
    headers: response.headers,
    html,
    text: html.replace(/<[^>]*>/g, ""),
    given,
  };
}

async function signIn({ secret }) {
  const cookie = (await request("/sign-in", { form: { token: secret } })).given.split(";")[0];
  return Object.assign((path, form) => request(path, { cookie, form }), { cookie });
}

describe("signing in", () => {
  test("sets a guarded cookie that holds no token and opens nothing under /v1", async () => {
    const { approver } = await newTeam(gateway);
    const { given } = await request("/sign-in", { form: { token: approver.secret } });
    const [cookie, ...attributes] = given.split("; ");
    const pass = cookie.split("=")[1];

    expect(attributes).toEqual(["Max-Age=43200", "Path=/console", "HttpOnly", "SameSite=Strict"]);
    expect(given).not.toContain(approver.secret);
    expect((await request(`${gateway.url}/v1/me`, { cookie })).status).toBe(401);
    expect((await gateway.as(pass).send("GET /v1/me")).status).toBe(401);
    expect((await request(`?ticket=${pass}`)).given).toBeUndefined();
  });

  test("is refused to an agent, and to what is no token", async () => {
    for (const token of [(await gateway.token()).secret, "gth_unknown", "", "two\nlines", "“quoted”"])
      expect(await request("/sign-in", { form: { token } }), token).toMatchObject({
        status: 401,
        given: undefined,
      });
  });

  test("with an invitation is as its approver", async () => {
    const user = newUser();
    onTestFinished(user.close);
    const env = { GATEHOUSE_URL: gateway.url, GATEHOUSE_ADMIN_TOKEN: gateway.admin.secret };
    const visit = await signIn({ secret: (await user.run(["tokens", "invite", "ana"], { env })).stdout });

    expect((await visit("/runs")).text).toContain("ana-approver");
  });

  test("by a link works once, and a ticket is no session", async () => {
    const link = await ticketLink(gateway, gateway.admin);
    const cookie = (await signIn(gateway.admin)).cookie.replace(/=.*/, `=${link.split("=")[1]}`);
    expect((await request("", { cookie })).html).toContain(SIGN_IN_FORM);

    const answers = await Promise.all([link, link, link].map((same) => request(same)));
    expect(answers.map(({ status }) => status).sort()).toEqual([303, 401, 401]);
  });

  test("ends for a copy of the cookie too, at sign-out and at revocation", async () => {
    const { approver } = await newTeam(gateway);
    const [left, revoked] = [await signIn(approver), await signIn(approver)];
    await left("/sign-out", {});
    expect([(await left("/runs")).status, (await revoked("/runs")).status]).toEqual([401, 200]);

    await gateway.admin.ok(`DELETE /v1/tokens/${approver.id}`);
    expect(await revoked("/runs")).toMatchObject({ status: 401, text: expect.stringContaining("revoked") });
  });

  test.each([
    ["/console/ledger?kind=run", "/console/ledger?kind=run"],
    ["//example.com/console", "/console"],
    ["/console/../v1/me", "/console"],
    ["/console?a\r\nb: c", "/console"],
  ])("on the way to %j leads to %s", async (to, location) => {
    const { headers } = await request(`/sign-in?${new URLSearchParams({ to })}`, {
      form: { token: gateway.admin.secret },
    });
    expect(headers.get("location")).toBe(location);
  });
});

test.each([
  "",
  "/approvals",
  "/grants",
  "/runs",
  "/spend",
  "/ledger",
  "/tokens",
  "/tokens/new",
  "/models",
  "/capabilities",
  "/policies",
])("/console%s needs a session, and has a strict policy and nothing inline", async (path) => {
  const page = await (await signIn(gateway.admin))(path);
  expect(page.status).toBe(200);
  expect(page.html).not.toMatch(/ style=|<style| on\w+=|<script(?![^>]* src="\/console\/)|id="token"/);
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'(; [a-z-]+ '(self|none)')+$/,
  );
  expect(page.headers.get("cache-control")).toBe("no-store");
  expect((await request(path)).html).toContain(SIGN_IN_FORM);
});

test.each([{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }, { "sec-fetch-site": "same-site" }])(
  "a form that comes with %j does nothing",
  async (headers) => {
    const { agent, approver } = await newTeam(gateway);
    const id = await propose(agent, "bash", PUSH);
    const { cookie } = await signIn(approver);
    expect((await request(`/approvals/${id}`, { cookie, headers, form: { answer: "once" } })).status).toBe(
      403,
    );
    expect((await request("/sign-in", { headers, form: { token: approver.secret } })).status).toBe(403);
    expect(await agent.ok(`GET /v1/approvals/${id}`)).toMatchObject({ status: "pending" });
  },
);

test("the API's rules hold: roles, owners and separate approvers", async () => {
  const rules = [
    { capability: "bash", argv: ["git", "push"], verdict: "ask", reason: "Shared.", separate_approver: true },
  ];
  await gateway.admin.ok("POST /v1/policies", { id: "two-people", rules });
  const { agent, approver } = await newTeam(gateway, { policy: "two-people" });
  const id = await propose(agent, "bash", PUSH);
  const [owner, stranger] = [await signIn(approver), await signIn((await newTeam(gateway)).approver)];

  const own = await owner(`/approvals/${id}`, { answer: "once", note: "Keep this note" });
  expect(own).toMatchObject({
    status: 403,
    text: expect.stringMatching(/Keep this note.*Ask another approver/),
  });
  expect((await stranger(`/approvals/${id}`, { answer: "once" })).status).toBe(404);
  expect((await stranger("")).html).not.toContain(id);
  expect((await owner("/tokens/new", { name: "mine", role: "admin" })).status).toBe(403);
  expect((await owner("/capabilities/bash", { enabled: "false" })).status).toBe(403);
  expect((await owner(`/approvals/${id}`, { answer: "maybe" })).status).toBe(400);
  expect((await owner(`/approvals/${id}`, { answer: "deny", note: "x".repeat(70_000) })).status).toBe(413);
  expect(await agent.ok(`GET /v1/approvals/${id}`)).toMatchObject({ status: "pending" });
});

test("a diff, a page's origins and a weakening each read as what they are", async () => {
  const { agent, approver } = await newTeam(gateway);
  await propose(agent, "edit_file", {
    path: "/srv/other/a.txt",
    old_string: "old",
    new_string: "new",
    replace_all: true,
  });
  await propose(agent, "browser", { action: "open", urls: ["https://example.com"] }, "browser");
  const weakening = { weakened: ["A test is skipped."], diff_sha256: "0".repeat(64) };
  const id = await propose(agent, ACCEPT_WEAKENING, weakening, "verifier");
  const open = await signIn(approver);
  const { text, html } = await open("");

  expect(text).toMatch(
    /edit a file.*replace_all.*reach other sites.*example\.com.*weaker tests.*A test is skipped/s,
  );
  expect(html).toMatch(/data-mark="-">.{0,30}old.*data-mark="\+">.{0,30}new/);
  expect((await open(`/approvals/${id}`)).html).not.toContain('value="always"');
});

test("the longest call that can ask is decided only on the page that shows all of it", async () => {
  const { agent, approver } = await newTeam(gateway);
  const content = `${"\n".repeat(99_000)}the last line`;
  const id = await propose(agent, "write_file", { path: "/srv/other/a.txt", content });
  const open = await signIn(approver);
  const [inbox, own] = [await open(""), await open(`/approvals/${id}`)];

  expect(inbox.html).toContain(`href="/console/approvals/${id}"`);
  expect(inbox.text).not.toContain("Approve once");
  expect(own.text).toMatch(/the last line.*Approve once/s);
});

test("spend adds up, with the smallest models as one, and says what has no price", async () => {
  const { agent, approver } = await newTeam(gateway);
  const usage = { prompt_tokens: 1000, completion_tokens: 0 };
  const { route } = await gateway.provider(() => ({ content: "Hi", usage }));
  for (const dollars of [1, 2, 3, 4, 5, 6, undefined]) {
    const price = dollars && { input: dollars * 1000, output: 0 };
    await agent.ok(CHAT, hello(await gateway.modelOn([{ ...route, price }])));
  }
  const { text } = await (await signIn(approver))("/spend?days=7");

  for (const part of [
    "Spent$21.00",
    "Model calls7",
    "leaves out 1 call",
    "2 others$1.00",
    "nightly-ci$21.00",
  ])
    expect(text).toContain(part);
});

test("the ledger pages and exports under its filters, and names a bad one", async () => {
  const { agent, approver } = await newTeam(gateway);
  for (let count = 0; count < 51; count++)
    await propose(agent, "bash", { command: `git push origin b${count}` });
  const open = await signIn(approver);
  const linkIn = ({ html }, name) =>
    new RegExp(`href="/console([^"]*)">${name}`).exec(html)[1].replaceAll("&amp;", "&");
  const first = await open("/ledger?kind=action&model=&since=24h");
  const second = await open(linkIn(first, "Next page"));
  const exported = await open(linkIn(second, "Export CSV"));

  expect([first, second].map(({ text }) => text.match(/bash git push/g).length)).toEqual([50, 1]);
  expect(exported.headers.get("content-disposition")).toContain(".csv");
  expect(exported.html.trim().split("\n")).toHaveLength(52);
  expect(await open("/ledger?since=2026-02-30")).toMatchObject({
    status: 400,
    text: expect.stringMatching(/since.*real ISO date/),
  });
});

test("`gatehouse console` hands the desktop a link with no token in it, and keeps the gateway up", async () => {
  const user = newUser();
  onTestFinished(user.close);
  const opener = '#!/bin/sh\necho "$1" > "$HOME/part" && mv "$HOME/part" "$HOME/opened"\n';
  const programs = scratchFolder({ "xdg-open": opener, open: opener });
  for (const name of ["xdg-open", "open"]) chmodSync(`${programs}/${name}`, 0o755);

  const { stdout } = await user.run(["console"], {
    env: { DISPLAY: ":0", PATH: `${programs}:${process.env.PATH}` },
  });
  await vi.waitUntil(() => existsSync(`${user.home}/opened`), { timeout: 20_000 });

  expect(readFileSync(`${user.home}/opened`, "utf8").trim()).toBe(stdout);
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/console\?ticket=tok_admin\.\w{40}$/);
  expect(await request(stdout)).toMatchObject({ status: 303, given: expect.stringContaining("HttpOnly") });
  expect(JSON.parse((await user.run(["gateway", "status", "--json"])).stdout)).toMatchObject({
    pinned: true,
  });
});

test("the gateway's own address leads a browser to the console", async () => {
  expect(await (await fetch(gateway.url)).text()).toContain(SIGN_IN_FORM);
});
