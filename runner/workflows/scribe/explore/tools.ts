import { dropNote, noteDependency, noteInsight, noteSystem } from "../../../../shared/scribe-capabilities.ts";
import { defineTool, type Tool, type ToolContext, ToolError, type ToolReturn } from "../../../loop/tool.ts";
import type { Desk } from "../desk.ts";
import { checkEvidence } from "../evidence.ts";
import type { Notes } from "../notes/schema.ts";
import { dropFact, recordDependency, recordInsight } from "./facts.ts";
import { recordReading } from "./reading.ts";
import { findSystem, recordSystem } from "./systems.ts";

/** The only way that a model changes the notes. With `only`, no other system may change. */
export function noteTools({ notebook, source }: Pick<Desk, "notebook" | "source">, only?: string): Tool[] {
  const edit = async (
    { linesRead: shown }: ToolContext,
    change: (draft: Notes) => string,
  ): Promise<ToolReturn> => {
    let content = "";
    await notebook.change((draft) => {
      recordReading(draft, { source, shown });
      content = change(draft);
      if (only !== undefined && othersIn(draft, only) !== othersIn(notebook.notes, only))
        throw new ToolError(`This round changes only ${only}.`);
    });
    return { ok: true, content };
  };
  return [
    defineTool(noteSystem, (args, run) => edit(run, (draft) => recordSystem(draft, args, source))),
    defineTool(noteInsight, async (args, run) => {
      const evidence = await checkEvidence(args, { source, shown: run.linesRead });
      return edit(run, (draft) => recordInsight(draft, { ...args, evidence }, source));
    }),
    defineTool(noteDependency, (args, run) =>
      edit(run, (draft) => recordDependency(draft, args, { source, shown: run.linesRead })),
    ),
    defineTool(dropNote, ({ id }, run) =>
      edit(run, ({ systems }) => {
        if (!systems.some((system) => dropFact(system, id))) throw new ToolError(`There is no note ${id}.`);
        return `${id} is gone.`;
      }),
    ),
  ];
}

function othersIn(notes: Notes, name: string): string {
  const own = findSystem(notes, name);
  return JSON.stringify(notes.systems.filter((system) => system !== own));
}
