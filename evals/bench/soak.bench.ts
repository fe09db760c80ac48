import { execa } from "execa";
import { compare } from "./comparison.ts";
import type { LoadClient } from "./load-client.ts";
import { LOADS } from "./loads.ts";
import { readOptions } from "./options.ts";
import { printReport } from "./report.ts";
import { median } from "./rounds.ts";
import { serveGatehouse } from "./served-gatehouse.ts";
import { Servers } from "./servers.ts";

const STRETCHES = 20;
const CONCURRENCY = 32;

/** Of every ten calls. */
const MIX = [
  { load: LOADS.small, share: 0.6 },
  { load: LOADS.gated, share: 0.3 },
  { load: LOADS.stream, share: 0.1 },
];

interface Stretch {
  megabytes: number;
  perSecond: number;
}

/** Many streams open at once, then many calls. Any error ends it. */
export async function run(args: string[]): Promise<void> {
  const options = readOptions(args, { streams: [1000, 5], calls: [100_000, STRETCHES] });
  const servers = new Servers();
  try {
    const mockUrl = await servers.startMock();
    const { client, pid, checkLedger } = await serveGatehouse(servers, mockUrl);

    const idle = await residentMegabytes(pid);
    const endings = await openStreams(client, options.count("streams"));
    const open = await residentMegabytes(pid);
    await Promise.all([...endings, fetch(`${mockUrl}/release`, { method: "POST" })]);

    const stretches: Stretch[] = [];
    while (stretches.length < STRETCHES) {
      const perSecond = await sendMix(client, options.count("calls") / STRETCHES);
      stretches.push({ perSecond, megabytes: await residentMegabytes(pid) });
    }

    const comparisons = [
      compare({
        measure: "Peak memory, last quarter",
        unit: "MB",
        ...lateAgainstEarly(stretches, (part) => Math.max(...part.map(({ megabytes }) => megabytes))),
        target: { atMost: 1.1 },
      }),
      compare({
        measure: "Throughput, last quarter",
        unit: "req/s",
        ...lateAgainstEarly(stretches, (part) => median(part.map(({ perSecond }) => perSecond))),
      }),
    ];
    const notes = [
      `No errors. ${await checkLedger()}`,
      `The host and workerd took ${idle} MB idle, and ${open} MB with ${endings.length} streams open.`,
      `MB after each twentieth of the calls: ${stretches.map(({ megabytes }) => megabytes).join(" ")}.`,
    ];
    printReport({ benchmark: "soak", comparisons, notes }, options);
    await client.close();
  } finally {
    await servers.stop();
  }
}

/** Resolves when each has had its first token, with a promise of each one's end. */
async function openStreams(client: LoadClient, count: number): Promise<Promise<unknown>[]> {
  const endings: Promise<unknown>[] = [];
  const open = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const ending = client.call(LOADS.held, resolve);
      endings.push(ending);
      ending.catch(reject);
    });
  await Promise.all(Array.from({ length: count }, open));
  return endings;
}

/** Gives the calls a second. */
async function sendMix(client: LoadClient, calls: number): Promise<number> {
  const [started, before] = [performance.now(), client.sent.calls];
  for (const { load, share } of MIX)
    await client.drive(load, { concurrency: CONCURRENCY, calls: calls * share });
  return ((client.sent.calls - before) * 1000) / (performance.now() - started);
}

/** The first quarter is left out: heaps and caches are still growing to their working size. */
function lateAgainstEarly(stretches: Stretch[], read: (part: Stretch[]) => number) {
  const quarter = STRETCHES / 4;
  const against = "second quarter";
  const [early, late] = [stretches.slice(quarter, 2 * quarter), stretches.slice(-quarter)];
  return { against, samples: { Gatehouse: [read(late)], [against]: [read(early)] } };
}

/** Of a process and its children. */
async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="], { lines: true });
  const rows = stdout.map((line) => line.trim().split(/\s+/).map(Number));
  const family = rows.filter(([own, parent]) => own === pid || parent === pid);
  return Math.round(family.reduce((sum, [, , kilobytes]) => sum + kilobytes, 0) / 1024);
}
