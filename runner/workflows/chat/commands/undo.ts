import { undo as takeBack, type UndoRequest } from "../../../agent/undo/undo.ts";
import { UsageError } from "../../../config/errors.ts";
import { standingSpans } from "../../../journal/spans.ts";
import type { RunState } from "../../../journal/state.ts";
import { renderUndo } from "../../../terminal/undo.ts";
import { paint } from "../view/theme.ts";
import type { SlashCommand } from "./command.ts";

const SCOPES = new Map<string, UndoRequest["scope"]>([
  ["", "turn"],
  ["all", "run"],
  ["redo", "redo"],
]);

const DETAILS_INDENT = 12;

const WAYS_OUT = [
  { label: "Change nothing", conflicts: undefined },
  { label: "Keep those files, and take back the rest", conflicts: "keep" },
  { label: "Overwrite them; /undo redo brings them back", conflicts: "overwrite" },
] as const;

export const undo: SlashCommand = {
  name: "undo",
  usage: "[all|redo]",
  summary: "Take back the last turn's changes, all of them, or an undo",
  async run(argument, { session: { run }, screen }) {
    const scope = SCOPES.get(argument);
    if (scope === undefined) throw new UsageError("Say /undo, /undo all or /undo redo.");
    if (!run || (scope !== "redo" && !hasTurnStanding(run.journal.state)))
      throw new UsageError("There is nothing to take back.");
    const attempt = async (conflicts?: UndoRequest["conflicts"]): Promise<boolean> => {
      const report = await takeBack(run.journal, run.bench.snapshots, { scope, conflicts });
      const [headline = "", ...details] = renderUndo(report, paint).split("\n");
      screen.print(headline.replace(` of ${report.run_id}`, ""));
      if (details.length > 0) screen.print(details.join("\n"), DETAILS_INDENT);
      return report.outcome !== "refused";
    };
    if (await attempt()) return;
    const way = await screen.questions.choose(
      "What now?",
      WAYS_OUT.slice(0, scope === "redo" ? -1 : undefined),
    );
    if (way?.conflicts) await attempt(way.conflicts);
  },
};

function hasTurnStanding(state: RunState): boolean {
  return standingSpans(state).some(({ turn }) => turn > 0);
}
