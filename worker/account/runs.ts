import { newId } from "../../shared/ids.ts";
import { isMcpTool, MAX_MCP_TOOLS } from "../../shared/mcp.ts";
import { addUsage, type Nano, NO_USAGE, toUsd, type Usage } from "../../shared/money.ts";
import { isoTime } from "../../shared/time.ts";
import { forbidden, invalidField, notFound } from "../../shared/wire/errors.ts";
import { MAX_RECORDED_CHARACTERS } from "../../shared/wire/fields.ts";
import type { NewRun, Run, RunFacts, RunPatch } from "../../shared/wire/runs.ts";
import { RunCopy } from "../../shared/wire/usage.ts";
import { selectBodies } from "../objects/select.ts";
import { appendEntry } from "./chain.ts";
import { excerptOfText } from "./excerpt.ts";
import { postNotice } from "./notices.ts";
import { post } from "./outbox.ts";
import type { Books } from "./storage.ts";

export type StoredRun = Omit<Run, "cost_usd"> &
  Pick<RunFacts, "tools" | "copy_of" | "confined"> & { spent: Nano; unpriced: boolean };

const MAX_NESTING = 8;
/** A run's restrictions and grants are reckoned from these. */
const FIXED = ["workspace", "parent_id"] as const;

export function openRun(books: Books, settings: NewRun, now: number): Run {
  if (lineageOf(books, settings.parent_id ?? null).length >= MAX_NESTING) {
    throw invalidField("parent_id", `Runs nest at most ${MAX_NESTING} deep.`);
  }
  const run: StoredRun = {
    id: newId("run", books.tokenId),
    token_id: books.tokenId,
    parent_id: null,
    scratch: null,
    read_only: false,
    protected_paths: [],
    max_cost_usd: null,
    tools: null,
    ...settings,
    outcome: null,
    created_at: isoTime(now),
    usage: NO_USAGE,
    spent: 0,
    unpriced: false,
  };
  publish(books, run);
  appendEntry(books, { kind: "run", run_id: run.id, status: "opened", settings }, now);
  return describeRun(run);
}

/** A run's cost limit is its user's own choice, and can be raised to go on. What it may touch can only narrow. */
export function updateRun(books: Books, id: string, patch: RunPatch, now: number): Run {
  const { results, outcome, reason, ...settings } = patch;
  const before = requireRun(books, id);
  const moved = FIXED.find((field) => settings[field] !== undefined && settings[field] !== before[field]);
  if (moved) throw forbidden(`A run keeps the ${moved} that it was opened with. Open another.`, moved);
  if (before.read_only && settings.read_only === false) {
    throw forbidden("A read-only run stays so. Open another.", "read_only");
  }
  const protected_paths = [...new Set([...before.protected_paths, ...(settings.protected_paths ?? [])])];
  if (JSON.stringify(protected_paths).length > MAX_RECORDED_CHARACTERS)
    throw invalidField("protected_paths", "This run protects too many paths. Give fewer, wider globs.");
  const { tools: own = before.tools, mcp_tools = [], ...facts } = settings;
  const tools = own && [...new Set([...own, ...mcp_tools])];
  if (tools && tools.filter(isMcpTool).length > MAX_MCP_TOOLS && mcp_tools.length > 0)
    throw invalidField("mcp_tools", `A run has at most ${MAX_MCP_TOOLS} MCP tools.`);
  const run = { ...before, ...facts, tools, protected_paths, ...(outcome === undefined ? {} : { outcome }) };
  publish(books, run);
  appendEntry(
    books,
    {
      kind: "run",
      run_id: id,
      status: outcome ? "ended" : "updated",
      settings: Object.keys(settings).length > 0 ? settings : undefined,
      results,
      outcome: outcome ?? undefined,
      reason: reason && excerptOfText(reason),
    },
    now,
  );
  // A sub-agent's run is part of its parent's, and a report that is sent again is no news.
  if (outcome && outcome !== before.outcome && run.parent_id === null) {
    const data = { ...describeRun(run), reason: reason ? excerptOfText(reason) : null };
    postNotice(books, { type: "run.finished", data }, now);
  }
  return describeRun(run);
}

export function findRun(books: Books, id: string | null): StoredRun | undefined {
  return id === null
    ? undefined
    : selectBodies<StoredRun>(books, "SELECT body FROM runs WHERE id = ?", id)[0];
}

export function requireRun(books: Books, id: string): StoredRun {
  const run = findRun(books, id);
  if (run === undefined) throw notFound("run of this token called", id);
  return run;
}

/** The run, then its parent, and so on up. */
export function lineageOf(books: Books, id: string | null): StoredRun[] {
  if (id === null) return [];
  const run = requireRun(books, id);
  return [run, ...lineageOf(books, run.parent_id)];
}

/** A run is bound by its ancestors' restrictions as well as its own. */
export function factsOfRun(lineage: StoredRun[]): RunFacts | null {
  const [run] = lineage;
  if (run === undefined) return null;
  return {
    workspace: run.workspace,
    copy_of: run.copy_of,
    scratch: run.scratch,
    tools: run.tools,
    sandboxed: run.sandboxed,
    read_only: lineage.some(({ read_only }) => read_only),
    confined: lineage.some(({ confined }) => confined),
    protected_paths: lineage.flatMap(({ protected_paths }) => protected_paths),
  };
}

export function chargeRuns(
  books: Books,
  ids: string[],
  { cost, usage }: { cost: Nano | null; usage: Usage },
): void {
  for (const run of ids.map((id) => requireRun(books, id))) {
    const unpriced = run.unpriced || cost === null;
    save(books, { ...run, spent: run.spent + (cost ?? 0), unpriced, usage: addUsage(run.usage, usage) });
  }
}

export function describeRun({
  spent,
  unpriced,
  tools: _,
  copy_of: __,
  confined: ___,
  ...run
}: StoredRun): Run {
  return { ...run, cost_usd: unpriced ? null : toUsd(spent) };
}

/** Saves it, and sends D1 the copy that lists are made from. */
function publish(books: Books, run: StoredRun): void {
  save(books, run);
  post(books, "run", RunCopy.parse(run));
}

function save({ sql }: Books, run: StoredRun): void {
  sql.exec("INSERT OR REPLACE INTO runs VALUES (?, ?)", run.id, JSON.stringify(run));
}
