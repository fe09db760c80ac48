import { formatPercent } from "../../../../shared/figures.ts";
import { Halt } from "../../../agent/halt.ts";
import type { StopGuard } from "../../../loop/stop-guard.ts";
import { afterRound, stoppingRule } from "../checkpoint.ts";
import type { Desk, Played } from "../desk.ts";
import type { StoppingRule } from "../notes/schema.ts";
import { scoresOf } from "../scores.ts";
import { EXPLORER_PROMPT, revisitBrief, roundBrief } from "./brief.ts";
import { recordReading } from "./reading.ts";
import { noteTools } from "./tools.ts";

const MOST_REMINDERS = 2;

/** Revisits the systems that are stale, and then explores in rounds until a stopping rule is met. */
export async function explore(desk: Desk): Promise<void> {
  const { notebook, source } = desk;
  for (const system of notebook.notes.systems.filter(({ stale }) => stale.length > 0)) {
    desk.tell(`Revisiting ${system.name}, whose code has changed.`);
    const task = revisitBrief(system, notebook.notes, source.survey, desk.roomFor("explorer"));
    const { ending } = await playRound(desk, task, system.name);
    if (ending.cause === "max_cost") throw new Halt(ending);
    await notebook.change(({ systems }) => systems.find(({ name }) => name === system.name)?.stale.splice(0));
  }

  const stop = (rule: StoppingRule): Promise<void> =>
    notebook.change((draft) => {
      draft.exploration.stopped = { rule, coverage: scoresOf(draft, source.survey).coverage };
    });
  while (notebook.notes.exploration.stopped === undefined) {
    const before = notebook.notes;
    const rule = stoppingRule(before, source.survey);
    if (rule) return stop(rule);
    const { coverage } = scoresOf(before, source.survey);
    desk.tell(`Exploring, round ${before.exploration.rounds + 1}: ${formatPercent(coverage)} mapped.`);
    const { ending } = await playRound(desk, roundBrief(before, source.survey, desk.roomFor("explorer")));
    await notebook.change((draft) => {
      draft.exploration = afterRound(before, draft, source.survey);
    });
    if (ending.cause === "max_cost") return stop("cost");
  }
}

async function playRound(desk: Desk, task: string, only?: string): Promise<Played> {
  const { notebook, source } = desk;
  const systemsBefore = JSON.stringify(notebook.notes.systems);
  const played = await desk.play("explorer", {
    prompt: EXPLORER_PROMPT,
    task,
    reads: true,
    tools: noteTools(desk, only),
    guard: notesGuard(() => JSON.stringify(notebook.notes.systems) !== systemsBefore),
  });
  await notebook.change((draft) => recordReading(draft, { source, shown: played.shown }));
  return played;
}

/** What a model says at the end of a round is thrown away, so one that has noted nothing is sent back. */
function notesGuard(hasNoted: () => boolean): StopGuard {
  return {
    name: "notes",
    async review({ rejections, state }) {
      if (hasNoted() || rejections >= MOST_REMINDERS) return { kind: "pass" };
      const next = state.linesRead.length > 0 ? "Call note_system and note_insight" : "Call read_file";
      return { kind: "reject", feedback: `You have noted nothing, and only notes are kept. ${next} now.` };
    },
  };
}
