import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { scriptedProject } from "../support/scripted-project.ts";
import { startService } from "../support/service.ts";

const gateway = useGateway();
const RUN = ["run", "Go", "--no-check"];
const fetching = (url, more) => calling("fetch", { url, ...more });
const PAGE = `<nav>Menu</nav><main><h1>Caf\xe9</h1><script>hidden()</script><a href="/next">Next</a>
<pre>a\n  b</pre><table><tr><td>x<td>y</table></main>`;

test("fetch gives a page's text, caps it, judges each redirect and never opens the gateway", async () => {
  const denied = await startService();
  const site = await startService(({ url }, response) => {
    const location = {
      "/old": "/page",
      "/away": denied.url,
      "/in": `${gateway.url}/health`,
      "/file": "file:///etc/hosts",
    }[url];
    if (location) return response.writeHead(302, { location }).end();
    if (url === "/huge")
      return response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("a".repeat(2e7)));
    response.writeHead(200, { "content-type": "text/html; charset=iso-8859-1" }).end(PAGE, "latin1");
  });
  const rules = [
    ...[site.url, gateway.url].map((origin) => ({
      capability: "fetch",
      origin,
      verdict: "allow",
      reason: "Ours.",
    })),
    { capability: "fetch", origin: denied.url, verdict: "deny", reason: "Not there." },
  ];
  await gateway.admin.ok("POST /v1/policies", { id: "reader", rules });
  const steps = ["/old", "/away", "/in", "/file", "/huge"].map((path) => fetching(site.url + path));
  const project = await scriptedProject(gateway, [...steps, fetching(`${site.url}/huge`, { offset: 1e7 })], {
    token: { policy: "reader" },
  });

  expect(await project.result([...RUN, "--no-sandbox"])).toMatchObject({ exitCode: 0 });

  const [page, away, inward, file, huge, past] = project.results();
  expect(page).toMatch(
    /^\[Untrusted page content .*\/page\n\nCafé\n\nNext \[\/next\]\n\na\n {2}b\n\nx \| y \|\n\[End/s,
  );
  expect(away).toContain("Not there.");
  expect(denied.requests).toEqual([]);
  expect(inward).toContain("That is the gateway");
  expect(file).toContain("A redirect was not followed");
  expect(huge).toMatch(/Go on with offset 16000\.\]$/);
  expect(past).toContain("the rest was not downloaded");
});

test(
  "fetch reaches the sandbox's loopback unasked, and asks about any other origin",
  needs("bubblewrap"),
  async () => {
    const server = 'require("http").createServer((_, r) => r.end("from inside")).listen(5173, "localhost")';
    const project = await scriptedProject(
      gateway,
      [
        calling("bash", { command: "node server.cjs", background: true }),
        calling("bash", { command: "until (: </dev/tcp/localhost/5173) 2>/dev/null; do sleep 0.1; done" }),
        fetching("localhost:5173"),
        fetching("https://site.invalid/"),
      ],
      { files: { "server.cjs": server } },
    );

    expect(await project.result(RUN)).toMatchObject({ exitCode: 3 });
    expect(project.results()[2]).toContain("from inside");
    expect(await project.pendingApproval()).toMatchObject({ reason: "It contacts https://site.invalid." });
  },
);

test.each([
  ["searxng", [], { format: "json" }, undefined],
  ["brave", ["--secret-env", "KEY"], { count: "5" }, "made-up-key"],
])("the ready-made %s search works against a stand-in", async (name, flags, fields, key) => {
  const service = await startService((_, response) => response.end('{"results": [{"title": "Found it"}]}'));
  const project = await scriptedProject(gateway, [calling("web_search", { query: "a&b=c" })]);
  const definition = readFileSync(new URL(`../../docs/web-search-${name}.toml`, import.meta.url), "utf8");
  const file = join(project.home, "search.toml");
  writeFileSync(file, definition.replace(/https:\/\/[^/]+/, service.url));
  const env = { GATEHOUSE_ADMIN_TOKEN: gateway.admin.secret, KEY: "made-up-key" };

  expect(await project.gatehouse(["capabilities", "add", file, ...flags], { env })).toMatchObject({
    exitCode: 0,
  });
  await project.result(RUN);

  const [{ url, headers }] = service.requests;
  expect(Object.fromEntries(new URL(url, service.url).searchParams)).toMatchObject({ q: "a&b=c", ...fields });
  expect(headers["x-subscription-token"]).toBe(key);
  expect(project.results()[0]).toContain("Found it");
});
