import { SHOP } from "../../../runner/workflows/scribe/shop.fixture.ts";
import { URLS } from "./desk.ts";

/** What the sample's user has written by hand. */
export const FILES = {
  "home/config.toml": 'model = "everyday"\nmax_steps = 30\n\n[sandbox]\nenabled = false\n',
  "work/.gatehouse/config.toml": 'format = 1\nchecks = ["sh check.sh"]\n',
  "work/check.sh": "test -s greeting.txt\n",
  "policy.toml": `id = "careful"
rules = [
  { capability = "bash", argv = ["sh", "check.sh"], verdict = "allow", reason = "It is the check." },
  { capability = "bash", argv = ["touch"], verdict = "ask", reason = "It makes a file." },
  { capability = "bash", argv = ["mkdir"], verdict = "ask", reason = "It makes a folder." },
  { capability = "lookup", verdict = "allow", reason = "It only reads." },
]
`,
  "capability.toml": `name = "lookup"
description = "Look an order up."
request = { url = "${URLS.service}/lookup", headers = { authorization = "Bearer {{secret}}" } }
`,
  "openapi.json": JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Stock", version: "1" },
    servers: [{ url: URLS.service }],
    paths: { "/stock": { get: { operationId: "stock", summary: "List the stock.", responses: {} } } },
  }),
  ...Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [`shop/${path}`, text])),
  "shop/check.sh": "test -s server.js\n",
  "shop/GOALS.md": "Add a notice.\n",
  "tasks/sum/task.toml": 'prompt = "Add up"\n[probe]\ncommand = "cmp sum.txt right.txt"\n',
  "tasks/sum/repo/numbers.txt": "40 2",
  "tasks/sum/probe/right.txt": "42",
  "tasks/sum/solution/sum.txt": "42",
};
