import { type Comparison, compare, type Target } from "./comparison.ts";
import { GATEWAY_PEERS } from "./gateway-peers.ts";
import { LoadClient, type Timing } from "./load-client.ts";
import { LOADS, type Load } from "./loads.ts";
import { readOptions } from "./options.ts";
import { printReport } from "./report.ts";
import { interleave, median, pick } from "./rounds.ts";
import { serveGatehouse } from "./served-gatehouse.ts";
import { Servers } from "./servers.ts";

type Turn = Awaited<ReturnType<LoadClient["drive"]>>;

interface Row {
  measure: string;
  unit: string;
  read(turn: Turn): number;
  /** By peer. */
  targets: Record<string, Target | undefined>;
}

const BUSY = 32;
const WARM_UP_TURNS = 4;

const TRIALS: { load: Load; concurrency: number; rows: Row[] }[] = [
  {
    load: LOADS.stream,
    concurrency: 1,
    rows: [
      latency("First streamed byte", "firstByteMs", { atMost: 0.2 }),
      latency("A 200-chunk stream", "wholeMs", { atMost: 0.4 }),
    ],
  },
  { load: LOADS.large, concurrency: 1, rows: [latency("A 400 KB request", "wholeMs", { atMost: 0.5 })] },
  { load: LOADS.small, concurrency: 1, rows: [latency("A small request", "wholeMs")] },
  { load: LOADS.small, concurrency: BUSY, rows: [throughput("Not streamed")] },
  { load: LOADS.gated, concurrency: BUSY, rows: [throughput("With a tool call")] },
  { load: LOADS.stream, concurrency: BUSY, rows: [throughput("Streamed")] },
];

/** Gatehouse and each installed peer, turn about, in front of one mock provider. */
export async function run(args: string[]): Promise<void> {
  const options = readOptions(args, { rounds: [5, 1], "turn-ms": [1000, 20] });
  const servers = new Servers();
  const clients: Record<string, LoadClient> = {};
  try {
    const mockUrl = await servers.startMock();
    const gatehouse = await serveGatehouse(servers, mockUrl);
    clients.Gatehouse = gatehouse.client;
    for (const { peer, start } of GATEWAY_PEERS)
      if ("path" in peer) clients[peer.name] = await start(peer.path, servers, mockUrl);
    const mock = new LoadClient(mockUrl);

    const comparisons: Comparison[] = [];
    const floors: string[] = [];
    // The busy trials go first, which has every compiler warm for the rest.
    for (const { load, concurrency, rows } of TRIALS.toReversed()) {
      const turnsOf = (ms: number) =>
        Object.fromEntries(
          Object.entries(clients).map(([name, client]) => {
            const finish = client === gatehouse.client ? gatehouse.flush : undefined;
            return [name, () => client.drive(load, { concurrency, ms, finish })];
          }),
        );
      const ms = options.count("turn-ms");
      await interleave(1, turnsOf(concurrency === BUSY ? WARM_UP_TURNS * ms : ms));
      const turns = await interleave(options.count("rounds"), turnsOf(ms));
      const alone = await mock.drive(load, { concurrency, ms });
      comparisons.unshift(...rows.flatMap((row) => compareRow(row, turns)));
      floors.unshift(...rows.map(({ read, unit }) => `${Number(read(alone).toPrecision(2))} ${unit}`));
    }

    const notes = [
      await gatehouse.checkLedger(),
      "Portkey sleeps 25 ms before a stream's first chunk, which is most of its first-byte figure.",
      `The mock alone, measure by measure: ${floors.join(", ")}.`,
    ];
    const peers = GATEWAY_PEERS.map(({ peer }) => peer);
    printReport({ benchmark: "gateway", comparisons, peers, notes }, options);
  } finally {
    await Promise.all(Object.values(clients).map((client) => client.close()));
    await servers.stop();
  }
}

function compareRow({ read, targets, ...row }: Row, turns: Record<string, Turn[]>): Comparison[] {
  const samples = pick(turns, read);
  return Object.entries(targets).map(([against, target]) => compare({ ...row, samples, against, target }));
}

function latency(name: string, part: keyof Timing, Portkey?: Target): Row {
  const read = ({ timings }: Turn): number => median(timings.map((timing) => timing[part]));
  return { measure: `${name}, p50`, unit: "ms", read, targets: { Portkey, LiteLLM: undefined } };
}

function throughput(name: string): Row {
  const targets = { Portkey: { atLeast: 1 }, LiteLLM: { atLeast: 3 } };
  return { measure: `${name}, ${BUSY} at once`, unit: "req/s", read: (turn) => turn.perSecond, targets };
}
