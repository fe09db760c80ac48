import { JOURNAL_FORMAT, type JournalEvent, NOT_TAKEN } from "./events.ts";

const SNAPSHOT = "1".repeat(40);

/** The journal of a run that reads another file at each step. No model had a part in it. */
export function madeUpJournal(runId: string, steps: number): string {
  const settings = {
    model: "mock",
    window: 131_072,
    vision: false,
    checks: [],
    no_check: true,
    sandbox: true,
  };
  const events: JournalEvent[] = [
    {
      type: "run_started",
      format: JOURNAL_FORMAT,
      run_id: runId,
      workspace: "/srv/project",
      task: "Read it all",
      system: "You are scripted.",
      tools: [],
      settings,
      snapshot: NOT_TAKEN,
      taken_at: 0,
    },
    { type: "snapshot_taken", snapshot: SNAPSHOT, taken_at: 0 },
    ...Array.from({ length: steps }, (_, step) => eventsOf(step)).flat(),
    { type: "run_ended", ending: { outcome: "unverified", reason: "No checks." }, snapshot: SNAPSHOT },
  ];
  return events.map((event) => `${JSON.stringify(event)}\n`).join("");
}

function eventsOf(step: number): JournalEvent[] {
  const [action_id, path] = [`act_a_${step}`, `/srv/project/part${step}.js`];
  const call = { name: "read_file", arguments: JSON.stringify({ path }) };
  const tool_call = { id: `call_${step}`, type: "function", function: call } as const;
  return [
    {
      type: "model_replied",
      reply: {
        content: "Reading the next.",
        finish_reason: "tool_calls",
        usage: { prompt_tokens: 9000, cached_tokens: 8000, completion_tokens: 40 },
        cost_usd: 0.001,
        actions: [{ action_id, tool_call, state: "released", reason: "It reads.", lifts: "nothing" }],
      },
    },
    { type: "action_started", action_id },
    {
      type: "action_finished",
      action_id,
      result: {
        ok: true,
        content: "const café = 1;\n".repeat(50),
        details: { kind: "read", path, sha256: "0".repeat(64) },
        shown: [{ path, first: 1, last: 50 }],
      },
    },
    { type: "results_reported" },
  ];
}
