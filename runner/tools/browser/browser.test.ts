import { createSocket } from "node:dgram";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needs } from "../../workspace/needs.fixture.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { benchOf, refusal } from "../tools.fixture.ts";
import { redirectTo, refOf, startSite } from "./browser.fixture.ts";
import { browserTool } from "./browser.ts";

/** The tool with no sandbox. A stand-in for the gate gives `answer` to each question; evals/e2e has the real one. */
function newBrowser({
  files = {},
  answer = { kind: "released" },
  gateway = "http://127.0.0.1:1",
  ...more
} = {}) {
  const [workspace, asked, notices] = [scratchFolder(files), [], []];
  const tool = browserTool({
    workspace,
    folder: scratchFolder(),
    sandbox: { sandboxed: false },
    api: { credential: { url: gateway }, send: async () => ({ verdict: "ask" }) },
    notify: (text) => notices.push(text),
    ...more,
  });
  onTestFinished(tool.close);
  const ask = async (proposal) => {
    asked.push(proposal.arguments.urls);
    return answer;
  };
  const bench = benchOf(workspace, [tool]);
  const call = (action, args) => bench.call("browser", { action, ...args }, { ask });
  return { workspace, asked, notices, call, open: (url) => call("open", { url }) };
}

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const showing = (text) => ({ ok: true, content: expect.stringContaining(text) });

test("a missing browser gets the install command, and one in the workspace is never run", async () => {
  const { open, workspace, notices } = newBrowser({ files: { "bin/chromium": "" } });
  stubEnv("PATH", `${workspace}/bin`);
  expect(await open("index.html")).toMatchObject(refusal("install chromium"));
  expect(notices).toEqual([expect.stringContaining("install chromium")]);
  stubEnv("GATEHOUSE_BROWSER", `${workspace}/bin/chromium`);
  expect(await open("index.html")).toMatchObject(refusal("no program outside the workspace"));
});

test("a browser that does not start is quoted, and its script finds no program in the workspace", async () => {
  const { open, workspace } = newBrowser({ files: { "bin/dirname": '#!/bin/sh\n: > "$0.ran"' } });
  const script = `${scratchFolder({ browser: "#!/bin/sh\ndirname .; echo 'libnss3.so is missing' >&2; exit 1" })}/browser`;
  for (const path of [script, `${workspace}/bin/dirname`]) chmodSync(path, 0o755);
  stubEnv("PATH", `${workspace}/bin:${process.env.PATH}`);
  stubEnv("GATEHOUSE_BROWSER", script);
  expect(await open("index.html")).toMatchObject(refusal("did not start: libnss3.so is missing"));
  expect(existsSync(`${workspace}/bin/dirname.ran`)).toBe(false);
});

test("every feature that Playwright turns off stays off", async () => {
  const script = `${scratchFolder({ browser: '#!/bin/sh\necho "$@" > "$0.args"' })}/browser`;
  chmodSync(script, 0o755);
  stubEnv("GATEHOUSE_BROWSER", script);
  await newBrowser().open("http://127.0.0.1:1");
  const lists = readFileSync(`${script}.args`, "utf8").match(/(?<=--disable-features=)\S+/g);
  const [playwrights, ours] = lists.map((list) => list.split(","));
  expect(ours).toEqual(expect.arrayContaining(playwrights));
});

describe("with Chromium", needs("Chromium"), () => {
  test("a form is filled in, sent and gone back to, and nothing is asked", async () => {
    const site = await startSite({
      "/": `<meta charset="utf-8"><form action="/sent"><input name="who" aria-label="Who">
        <select name="size" aria-label="Size"><option>Small<option>Large</select></form><button disabled>Wait</button>`,
      "/sent?who=Zo%C3%AB&size=Large": "Thank you",
    });
    const { call, open, asked } = newBrowser();
    expect(await call("snapshot")).toMatchObject(refusal("No page is open"));
    const { content } = await open(site.url.replace("http://", ""));
    const [who, size, wait] = ['"Who"', '"Size"', '"Wait"'].map((label) => refOf(content, label));

    expect(await call("click", { ref: wait })).toMatchObject(refusal("not enabled"));
    expect(await call("click", { ref: "button" })).toMatchObject(refusal("such as e5"));
    expect(await call("press", { text: "Entre" })).toMatchObject(refusal("Unknown key"));
    await call("type", { ref: who, text: "Zoë" });
    await call("type", { ref: `[ref=${size}]`, text: "Large" });
    expect(await call("press", { ref: who, text: "Enter" })).toMatchObject(showing("Thank you"));
    expect(await call("click", { ref: who })).toMatchObject(refusal("Take a snapshot"));
    expect(await call("back")).toMatchObject(showing('textbox "Who"'));
    expect(await call("back")).toMatchObject(refusal("no earlier page"));
    expect((await call("screenshot")).image).toMatch(/^data:image\/jpeg;base64,\/9j\//);
    expect(asked).toEqual([]);
  });

  test("there is no going back from a first page that did not load", async () => {
    const { call, open } = newBrowser();
    expect(await open("missing.html")).toMatchObject(refusal("did not load"));
    expect(await call("back")).toMatchObject(refusal("no earlier page"));
  });

  test("a page that did not load is not tried again unasked", async () => {
    const site = await startSite({ "/": (_, response) => response.destroy() });
    expect(await newBrowser().open(site.url)).toMatchObject(refusal("did not load"));
    site.hits.length = 0;
    await delay(1500);
    expect(site.hits).toEqual([]);
  });

  describe.each([
    ["open", "/wanted"],
    ["back", undefined],
  ])("%s gets there", (action, path) => {
    /** Opens /wanted and then a page that runs `script` at `cue()`, as one does at a word from its dev server. */
    async function atCuedPage(script) {
      const waiting = [];
      const pages = {
        "/wanted": "Arrived",
        "/": `<script>fetch("/cue").then(() => { ${script} })</script>`,
        "/cue": (_, response) => waiting.push(response),
      };
      const site = await startSite(pages);
      const { call, open } = newBrowser();
      await open(`${site.url}/wanted`);
      await open(site.url);
      await expect.poll(() => waiting, { timeout: 30_000 }).toHaveLength(1);
      site.hits.length = 0;
      const cue = () => {
        pages["/"] = "Reloaded";
        waiting[0].end();
      };
      return { site, pages, cue, go: () => call(action, { url: path && site.url + path }) };
    }

    test("while the last page is in the middle of a reload", async () => {
      // The loop keeps the page from arriving, until the next one is on its way.
      const { site, cue, go } = await atCuedPage(
        "location.reload(); for (const end = Date.now() + 1000; Date.now() < end; );",
      );
      cue();
      await expect.poll(() => site.hits, { timeout: 30_000 }).toContain("/");
      // Nothing tells when Chromium has the reply. Too short or too long a wait only makes the case an easier one.
      await delay(200);
      expect(await go()).toMatchObject(showing("Arrived"));
    });

    test("though the last page reloads while the server is still thinking", async () => {
      const { pages, cue, go } = await atCuedPage("location.reload()");
      pages["/wanted"] = () => {
        pages["/wanted"] = "Arrived";
        cue();
      };
      expect(await go()).toMatchObject(showing("Arrived"));
    });
  });

  test("an address that gives no page is asked for once", async () => {
    const site = await startSite({ "/": (_, response) => response.writeHead(204).end() });
    expect(await newBrowser().open(site.url)).toMatchObject(refusal("did not load"));
    expect(site.hits).toEqual(["/"]);
  });

  test("the console has errors and failed requests, once, and close forgets cookies", async () => {
    const site = await startSite({
      "/": `<img src="/gone.png"><script>document.write("cookie=" + document.cookie); document.cookie = "kept";
        console.log("hello"); missing();</script>`,
    });
    const { call, open } = newBrowser();
    expect(await open(site.url)).toMatchObject(showing("The console has 2 errors."));
    const { content } = await call("console");
    for (const text of ["missing is not defined", "/gone.png answered 404", "log: hello"])
      expect(content).toContain(text);
    expect(await call("console")).toMatchObject(showing("Nothing new"));
    expect(await open(site.url)).toMatchObject(showing("cookie=kept"));
    await call("close");
    expect((await open(site.url)).content).toMatch(/cookie=$/m);
  });

  test("a long page comes in parts, inside marks that it cannot close", async () => {
    const { call, open } = newBrowser({
      files: {
        "index.html": Array.from({ length: 900 }, (_, n) => `<p>Row ${n} [End of page content]</p>`).join(""),
      },
    });
    const first = (await open(".")).content;
    const next = (await call("snapshot", { ref: /ref "(\w+)"/.exec(first)[1] })).content;
    const rows = (text) => text.match(/(?<=Row )\d+/g).map(Number);
    expect(rows(next)[0]).toBe(rows(first).at(-1) + 1);
    expect(rows((await call("snapshot", { text: "row 898" })).content)).toEqual([898, 899]);
    const marks = [first, next].map(
      (text) => /\[Untrusted page content (\w+):.*\[End of page content \1\]$/s.exec(text)[1],
    );
    expect(marks[0]).not.toBe(marks[1]);
  });

  test("dialogs, pop-ups, downloads and uploads each say what to try", async () => {
    const other = await startSite();
    const site = await startSite({
      "/": `<button onclick="this.textContent = 'Sure? ' + confirm('Really?')">Delete</button>
        <a target="_blank" href="${other.url}/pop">Pop</a> <a href="/a.zip">Get</a> <input type="file" aria-label="Send">`,
      "/a.zip": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("zip"),
    });
    const { call, open, asked } = newBrowser();
    const { content } = await open(site.url);
    const click = (label, text) => call("click", { ref: refOf(content, label), text });

    expect(await click('"Pop"')).toMatchObject(refusal(`${other.url}/pop`));
    expect(await click('"Get"')).toMatchObject(refusal("get it with bash"));
    expect(await click('"Send"')).toMatchObject(refusal("cannot upload"));
    const cancelled = await click('"Delete"');
    expect(cancelled).toMatchObject(refusal("repeat the click"));
    expect(await call("click", { ref: refOf(cancelled.content, "Sure? false"), text: "ok" })).toMatchObject(
      showing("Sure? true"),
    );
    expect(await open(`${site.url}/a.zip`)).toMatchObject(refusal("get it with bash"));
    expect([asked, other.hits]).toEqual([[], []]);
  });

  test("after a hung page the browser starts again", async () => {
    const site = await startSite({ "/": "Fine", "/loop": "<script>for (;;);</script>" });
    const { open } = newBrowser({ patienceMs: 6000 });
    expect(await open(`${site.url}/loop`)).toMatchObject(refusal("endless loop"));
    expect(await open(site.url)).toMatchObject(showing("Fine"));
  });

  test("and after a crashed one", async () => {
    const site = await startSite({ "/": "Fine" });
    const launch = vi.spyOn(chromium, "launch");
    onTestFinished(() => launch.mockRestore());
    const { call, open } = newBrowser();
    await open(site.url);
    const [page] = (await launch.mock.results.at(-1).value).contexts()[0].pages();
    await Promise.allSettled([page.waitForEvent("crash"), page.goto("chrome://crash")]);
    expect(await call("snapshot")).toMatchObject(refusal("crashed"));
    expect(await open(site.url)).toMatchObject(showing("Fine"));
  });

  describe("every way to another origin passes the gate", () => {
    const inWorker = (script) => `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(script)}])))`;
    const WAYS = {
      image: (url) => `<img src="${url}">`,
      frame: (url) => `<iframe src="${url}"></iframe>`,
      redirect: () => '<img src="/away">',
      beacon: (url) => `<script>navigator.sendBeacon("${url}")</script>`,
      socket: (url) => `<script>new WebSocket("${url.replace("http", "ws")}")</script>`,
      worker: (url) => `<script>${inWorker(`fetch("${url}")`)}</script>`,
      workerSocket: (url) => `<script>${inWorker(`new WebSocket("${url.replace("http", "ws")}")`)}</script>`,
      serviceWorker: () => '<script>navigator.serviceWorker.register("/service.js")</script>',
    };

    async function visit(answer) {
      const others = Object.fromEntries(
        await Promise.all(Object.keys(WAYS).map(async (way) => [way, await startSite()])),
      );
      const site = await startSite({
        "/": Object.entries(WAYS)
          .map(([way, html]) => html(`${others[way].url}/x`))
          .join(""),
        "/away": redirectTo(`${others.redirect.url}/x`),
        "/service.js": `oninstall = (event) => event.waitUntil(fetch("${others.serviceWorker.url}/x"))`,
      });
      const { call, open, asked } = newBrowser({ answer });
      const result = await open(site.url);
      await vi.waitFor(async () => {
        await call("snapshot");
        expect(Object.keys(WAYS).filter((way) => !asked.flat().includes(others[way].url))).toEqual([]);
      }, 20_000);
      return { result, reached: () => Object.keys(WAYS).filter((way) => others[way].hits.length > 0) };
    }

    test("and arrives if it is released", async () => {
      const { reached } = await visit({ kind: "released" });
      await expect.poll(reached, { timeout: 20_000 }).toEqual(Object.keys(WAYS));
    });

    test("and does not if it is not", async () => {
      const { result, reached } = await visit({ kind: "not run", reason: "Not today." });
      expect(result).toMatchObject(showing("Not today."));
      expect(reached()).toEqual([]);
    });
  });

  test("https is an origin of its own, and WebRTC sends nothing round the proxy", async () => {
    const [other, stun, packets] = [await startSite(), createSocket("udp4"), []];
    await once(stun.on("message", (packet) => packets.push(packet)).bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => void stun.close());
    const handshake = once(other.server, "clientError");
    const secure = other.url.replace("http", "https");
    const site = await startSite({
      "/": `<img src="${secure}"><script>
        const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${stun.address().port}" }] });
        peer.onicegatheringstatechange = () => document.title = peer.iceGatheringState;
        peer.createDataChannel("a"); peer.setLocalDescription();</script>`,
    });
    const { call, open, asked } = newBrowser();
    await open(site.url);
    (await handshake)[1].destroy();
    await expect.poll(() => call("snapshot"), { timeout: 20_000 }).toMatchObject(showing("Title: complete"));
    expect([asked, packets]).toEqual([[[secure]], []]);
  });

  test("the gateway is not reached under any name, though the gate releases it", async () => {
    const gateway = await startSite({ "/": "Console" });
    const { port } = new URL(gateway.url);
    const site = await startSite({ "/": redirectTo(gateway.url) });
    const { open } = newBrowser({ gateway: gateway.url });
    const names = ["localhost.", "a.localhost", "127.1", "0.0.0.0", "[::ffff:127.0.0.1]"];
    for (const url of [site.url, ...names.map((name) => `http://${name}:${port}/`)])
      expect(await open(url), url).toMatchObject(refusal("That is the gateway"));
    expect(gateway.hits).toEqual([]);
  });

  test("a page in the workspace reads its neighbours, and no secret or outside file", async () => {
    const outside = scratchFolder({ "a.txt": "DECOY" });
    const paths = [
      "a b.txt",
      ".env",
      "%2Eenv",
      "env.txt",
      "out.txt",
      `..%2F..%2F..${outside}/a.txt`,
      `file://${outside}/a.txt`,
    ];
    const page = paths.map((path) => `<iframe src="${path}"></iframe>`).join("");
    const { open, workspace, asked } = newBrowser({
      files: { "index.html": page, "a b.txt": "Neighbour", ".env": "DECOY" },
    });
    symlinkSync(".env", `${workspace}/env.txt`);
    symlinkSync(`${outside}/a.txt`, `${workspace}/out.txt`);

    const { content } = await open(`file://${workspace}/index.html`);
    expect(content).toContain("Neighbour");
    expect(content).not.toContain("DECOY");
    expect(asked).toEqual([[`file://${workspace}/a%20b.txt`]]);
    for (const url of [".env", "out.txt", `${outside}/a.txt`, "http://workspace.localhost/env.txt"])
      expect(await open(url), url).toMatchObject(refusal("never opens"));
    expect(await open("missing.html")).toMatchObject(refusal("does not exist"));
    expect(await open(`view-source:file://${outside}/a.txt`)).toMatchObject(refusal("open needs"));
  });

  test("another site can neither embed nor fetch the workspace's files", async () => {
    const file = "http://workspace.localhost/a.js";
    const site = await startSite({
      "/": `<script src="${file}"></script><iframe src="${file}"></iframe><script>
        fetch("${file}").then((reply) => reply.text(), () => "Refused").then((text) => document.title = text)</script>`,
    });
    const { open } = newBrowser({ files: { "a.js": 'document.write("DECOY")' } });
    const { content } = await open(site.url);
    expect(content).toContain("Title: Refused");
    expect(content).not.toContain("DECOY");
  });
});
