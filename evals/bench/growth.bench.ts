import { execa } from "execa";
import { renderTable } from "../../runner/terminal/table.ts";
import { GATEWAY_JOBS } from "./growth/gateway-jobs.ts";
import { type Cost, meter } from "./growth/meter.ts";
import { RUNNER_JOBS } from "./growth/runner-jobs.ts";
import { readOptions } from "./options.ts";
import { Servers } from "./servers.ts";

const JOBS = { ...GATEWAY_JOBS, ...RUNNER_JOBS };
const TITLES = ["job", "usual size", "CPU ms", "at 10x", "ratio", "MB added", "at 10x"];

/** How this program starts itself for one measurement, so that none inherits another's memory. */
const MEASURE = "--measure";

/** Measures the jobs that are named, or all, at their usual size and at ten times that. */
export async function run(args: string[]): Promise<void> {
  if (args[0] === MEASURE) return measureHere(args.slice(1));
  const names = args.filter((arg) => Object.hasOwn(JOBS, arg));
  const { count } = readOptions(
    args.filter((arg) => !names.includes(arg)),
    { rounds: [9, 1] },
  );
  const rows: string[][] = [];
  for (const [name, { usual, unit }] of Object.entries(JOBS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const small = await measure(name, usual, count("rounds"));
    const large = await measure(name, usual * 10, count("rounds"));
    const figures = [small.cpuMs, large.cpuMs, large.cpuMs / small.cpuMs, small.addedMb, large.addedMb];
    rows.push([name, `${usual} ${unit}`, ...figures.map((figure) => figure.toFixed(1))]);
  }
  console.log(
    renderTable(
      rows,
      TITLES.map((title, place) => ({ title, cell: (row) => row[place] ?? "", right: place > 1 })),
    ),
  );
}

async function measure(name: string, size: number, rounds: number): Promise<Cost> {
  const { stdout } = await execa(process.execPath, [process.argv[1], MEASURE, name, `${size}`, `${rounds}`]);
  return JSON.parse(stdout);
}

async function measureHere([name, size, rounds]: string[]): Promise<void> {
  const servers = new Servers();
  try {
    console.log(JSON.stringify(await meter(await JOBS[name].prepare(Number(size), servers), Number(rounds))));
  } finally {
    await servers.stop();
  }
}
