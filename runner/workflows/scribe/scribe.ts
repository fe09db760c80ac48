import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import { Halt } from "../../agent/halt.ts";
import { Umbrella } from "../../agent/umbrella.ts";
import { UsageError } from "../../config/errors.ts";
import type { Ending } from "../../journal/events.ts";
import { tryLock } from "../../machine/lock.ts";
import { openSnapshots, type Snapshot, type Snapshots } from "../../workspace/snapshots.ts";
import { compose } from "./compose.ts";
import { Desk, type DeskOptions } from "./desk.ts";
import { explore } from "./explore/explore.ts";
import { type GuidePaths, requireOwnGuide, writeGuide } from "./guide/file.ts";
import { renderGuide } from "./guide/render.ts";
import { openSource } from "./inspect.ts";
import { Notebook, readNotes } from "./notes/notebook.ts";
import { NO_NOTES } from "./notes/schema.ts";
import { refresh, reopenExploration } from "./refresh.ts";
import { type Report, reportOn } from "./report.ts";
import type { Source } from "./source.ts";

export interface Commission extends Pick<DeskOptions, "home" | "maxSteps" | "signal" | "observe" | "tell"> {
  paths: GuidePaths;
  /** Not called if the guide needs no model to be brought up to date. */
  connect(): Promise<Pick<DeskOptions, "api" | "models">>;
  maxCostUsd: number | undefined;
  /** Replace a guide that is someone else's. */
  force: boolean;
  /** Where to begin: from the notes as they are, by exploring further, or from nothing. */
  from: "notes" | "exploring" | "nothing";
}

/** The rest of the cap is kept for writing and checking. */
const EXPLORING_SHARE = 0.6;

/** Brings the guide up to date, from wherever the notes have got to. With `halted`, it is not written yet. */
export async function scribe(commission: Commission): Promise<{ report: Report; halted?: Ending }> {
  const { paths, home, force, from, tell } = commission;
  const release = lock(commission);
  try {
    if (!force) requireOwnGuide(paths);
    const stored = from === "nothing" && force ? undefined : readNotes(paths.notes);
    const source = await openSource(paths, home);
    const { notes, changes } = await refresh(from === "nothing" ? NO_NOTES : (stored ?? NO_NOTES), source);
    for (const line of [...source.survey.notices, ...changes]) tell(line);
    if (from === "exploring") reopenExploration(notes, source);

    mkdirSync(dirname(paths.notes), { recursive: true });
    const notebook = new Notebook(paths.notes, notes);
    const isDone = reportOn(notes, source.survey).stage === "done";
    const halted = isDone ? undefined : await work(commission, source, notebook);
    if (!halted) {
      await notebook.change(() => undefined);
      if (!force) requireOwnGuide(paths);
      await writeGuide(paths, renderGuide(notebook.notes, source.survey, paths.folder));
    }
    return { report: reportOn(notebook.notes, source.survey), halted };
  } finally {
    release();
  }
}

async function work(commission: Commission, source: Source, notebook: Notebook): Promise<Ending | undefined> {
  const { home, maxCostUsd, tell } = commission;
  const { api, models } = await commission.connect();
  const unparsed = source.survey.languages.filter(({ graph }) => !graph).map(({ name }) => name);
  if (unparsed.length > 0)
    tell(`Imports in ${unparsed.join(", ")} cannot be read, so the diagram will lack them.`);

  const snapshots = takenOnce(await openSnapshots({ workspace: source.root, home }));
  const bounds = { workspace: source.root, read_only: true };
  const whole = await Umbrella.open({ api, home }, { ...bounds, max_cost_usd: maxCostUsd });
  const share = maxCostUsd === undefined ? undefined : maxCostUsd * EXPLORING_SHARE;
  const exploring = await Umbrella.open(
    { api, home },
    { ...bounds, parent_id: whole.id, max_cost_usd: share },
  );
  const parents = { explorer: exploring.id, writer: whole.id, critic: whole.id, arbiter: whole.id };
  const desk = new Desk({ ...commission, api, models, source, notebook, parents, snapshots });
  let outcome: Ending["outcome"] = "incomplete";
  try {
    await explore(desk);
    if (notebook.notes.systems.length === 0) return await nothingNoted(notebook, source);
    await compose(desk);
    outcome = "unverified";
    return undefined;
  } catch (error) {
    if (error instanceof Halt) return error.ending;
    throw error;
  } finally {
    await Promise.all([exploring.close(outcome), whole.close(outcome)]);
  }
}

/** No role can change a file, so one snapshot begins and ends all their runs. */
function takenOnce(snapshots: Snapshots): Snapshots {
  let taking: Promise<Snapshot> | undefined;
  return { ...snapshots, take: () => (taking ??= snapshots.take()) };
}

/** The next start, perhaps with another model, explores again. */
async function nothingNoted(notebook: Notebook, source: Source): Promise<Ending> {
  const isCost = notebook.notes.exploration.stopped?.rule === "cost";
  await notebook.change((draft) => reopenExploration(draft, source));
  const advice = isCost ? "Raise --max-cost." : "Try a stronger --explorer.";
  return {
    outcome: "incomplete",
    reason: `The explorer recorded no system, so there is nothing to write from. ${advice}`,
  };
}

function lock({ home, paths }: Commission): () => void {
  mkdirSync(join(home, "scribe"), { recursive: true, mode: 0o700 });
  const release = tryLock(join(home, "scribe", hashText(paths.guide).slice(0, 16)));
  if (release) return release;
  throw new UsageError(`Another scribe is at work on ${paths.guide}.`);
}
