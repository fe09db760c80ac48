import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type RunningWorker, startWorker } from "../../runner/embedded/workerd.ts";
import { renderTable } from "../../runner/terminal/table.ts";
import { BUSY_RUN, BUSY_TOKEN, fillLedger } from "./made-up-ledger.ts";
import { readOptions } from "./options.ts";
import { median } from "./rounds.ts";

const SECRET = "a-secret-for-this-benchmark-alone-0123456789";

/** Each page is small enough to be full in both ledgers, so that like is compared with like. */
const QUERIES = [
  "ledger?limit=50",
  "ledger?limit=50&cursor=MIDDLE",
  `ledger?limit=50&token_id=${BUSY_TOKEN}`,
  `ledger?limit=50&run_id=${BUSY_RUN}`,
  "ledger?limit=50&model=model-3",
  "ledger?limit=50&status=failed",
  "ledger?limit=50&verdict=deny",
  "ledger?limit=50&model=never-used",
  "ledger?limit=50&kind=action&since=24h",
  "ledger?limit=50&since=60d&until=45d",
  "usage?group_by=model",
  "usage?group_by=token",
  "usage?group_by=day",
  "usage?group_by=run",
  "usage?group_by=model&since=24h",
  "usage?group_by=token&since=7d",
  `usage?group_by=day&token_id=${BUSY_TOKEN}`,
];

/** Times the same requests on a small ledger and a large one, turn about, through the real Worker. */
export async function run(args: string[]): Promise<void> {
  const { count } = readOptions(args, { small: [10_000, 100], large: [1_000_000, 300], rounds: [101, 1] });
  const folder = mkdtempSync(join(tmpdir(), "gatehouse-bench-"));
  const ledgers: { size: number; worker: RunningWorker }[] = [];
  try {
    for (const size of [count("small"), count("large")]) {
      const worker = await startWorker({
        folder: mkdtempSync(`${folder}/`),
        port: 0,
        adminToken: SECRET,
        secretKey: SECRET,
      });
      ledgers.push({ size, worker });
      await fillLedger(worker, size, SECRET);
      await checkTotals(worker, size);
    }
    const rows = [];
    for (const query of QUERIES) {
      const times = ledgers.map((): number[] => []);
      for (let round = 0; round < count("rounds"); round++)
        for (const [place, { size, worker }] of ledgers.entries()) {
          const started = performance.now();
          await get(worker, query.replace("MIDDLE", String(Math.floor(size / 2))));
          times[place]?.push(performance.now() - started);
        }
      const [small = 0, large = 0] = times.map(median);
      rows.push([query, small.toFixed(1), large.toFixed(1), (large / small).toFixed(2)]);
    }
    const titles = ["request", `ms at ${count("small")}`, `ms at ${count("large")}`, "ratio"];
    console.log(
      renderTable(
        rows,
        titles.map((title, place) => ({ title, cell: (row) => row[place] ?? "", right: place > 0 })),
      ),
    );
  } finally {
    await Promise.all(ledgers.map(({ worker }) => worker.stop()));
    rmSync(folder, { recursive: true, force: true });
  }
}

async function checkTotals(worker: RunningWorker, size: number): Promise<void> {
  const { data }: { data: { calls: number }[] } = JSON.parse(await get(worker, "usage"));
  const calls = data.reduce((sum, row) => sum + row.calls, 0);
  if (calls !== Math.ceil(size / 2))
    throw new Error(`Usage counts ${calls} calls in ${size} entries, half of which are calls.`);
}

async function get({ url }: RunningWorker, query: string): Promise<string> {
  const response = await fetch(`${url}/v1/${query}`, { headers: { authorization: `Bearer ${SECRET}` } });
  const text = await response.text();
  if (!response.ok) throw new Error(`${query} answered ${response.status}: ${text}`);
  return text;
}
