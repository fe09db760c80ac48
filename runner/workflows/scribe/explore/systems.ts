import type * as z from "zod";
import { countOf } from "../../../../shared/figures.ts";
import type { noteSystem } from "../../../../shared/scribe-capabilities.ts";
import { someOf } from "../../../../shared/some-of.ts";
import { ToolError } from "../../../loop/tool.ts";
import { findLink, linksBetween, ownersOf } from "../graph.ts";
import type { Notes, System } from "../notes/schema.ts";
import type { Source } from "../source.ts";
import { graphObjection } from "../wording.ts";
import { LINES_TO_OPEN } from "./reading.ts";

type Arguments = z.output<typeof noteSystem.arguments>;

const MOST_NAMED = 10;

/** Makes or adds to a system. It takes the files that it can, and says why it left the others. */
export function recordSystem(draft: Notes, args: Arguments, source: Source): string {
  const { description, core, move } = args;
  const known = findSystem(draft, args.name);
  if (!known && !description) throw new ToolError("A new system needs a description.");
  const system = known ?? newSystem(args.name);
  const { taken, refusals } = sortOut(args, { draft, source, system });
  if (taken.length === 0 && (!known || refusals.length > 0))
    throw new ToolError(refusals.join("\n") || "A new system needs files.");

  if (!known) draft.systems.push(system);
  for (const other of move ? draft.systems : [])
    other.files = other.files.filter((file) => !taken.includes(file));
  system.files = [...new Set([...system.files, ...taken])].sort();
  system.description = description ?? system.description;
  if (core !== undefined) system.tier = core ? "core" : "supporting";
  const objection = graphObjection(description ?? "", {
    about: system.files,
    systems: draft.systems,
    survey: source.survey,
  });
  if (objection) throw new ToolError(objection);
  if (move) followFiles(draft, source);
  return [`${system.name} has ${countOf(system.files.length, "file")}.`, ...refusals].join("\n");
}

export function findSystem({ systems }: Notes, name: string): System | undefined {
  return systems.find((system) => system.name.toLowerCase() === oneLine(name).toLowerCase());
}

export function requireSystem(notes: Notes, name: string): System {
  const system = findSystem(notes, name);
  if (system) return system;
  const names = notes.systems.map((each) => each.name).join(", ") || "none yet";
  throw new ToolError(`There is no system "${name}". Make it with note_system. There are: ${names}.`);
}

function newSystem(name: string): System {
  const lists = { files: [], insights: [], complexities: [], dependencies: [], stale: [] };
  return { name: oneLine(name), tier: "supporting", description: "", ...lists };
}

function sortOut(
  { files = [], move }: Arguments,
  { draft, source, system }: { draft: Notes; source: Source; system: System },
): { taken: string[]; refusals: string[] } {
  const [owners, opened] = [ownersOf(draft.systems), new Set(draft.opened)];
  const obstacleTo = (path: string): string | undefined => {
    if (!source.significant.has(path)) return "Not among the files to map";
    if (!opened.has(path))
      return `Not read yet. Call read_file on these first (${LINES_TO_OPEN} lines of each will do)`;
    const owner = owners.get(path) ?? system.name;
    return move || owner === system.name ? undefined : `Already in ${owner} (set move to take them)`;
  };
  const paths = [...new Set(files.map((file) => source.spell(file)))];
  const refusals = [...new Set(paths.flatMap((path) => obstacleTo(path) ?? []))].map((obstacle) => {
    const refused = paths.filter((path) => obstacleTo(path) === obstacle);
    return `${obstacle}: ${someOf(refused, MOST_NAMED).join(", ")}`;
  });
  return { taken: paths.filter((path) => obstacleTo(path) === undefined), refusals };
}

/** After a move, insights go where their files went, and what is left with nothing to stand on goes. */
function followFiles(draft: Notes, { survey }: Source): void {
  const owners = ownersOf(draft.systems);
  for (const list of ["insights", "complexities"] as const) {
    const all = draft.systems.flatMap((system) =>
      system[list].map((insight) => {
        const owner = insight.evidence.kind === "lines" ? owners.get(insight.evidence.path) : undefined;
        return { insight, owner: owner ?? system.name };
      }),
    );
    for (const system of draft.systems)
      system[list] = all.filter(({ owner }) => owner === system.name).map(({ insight }) => insight);
  }
  draft.systems = draft.systems.filter(({ files }) => files.length > 0);
  const links = linksBetween(draft.systems, survey);
  for (const system of draft.systems) {
    system.dependencies = system.dependencies.filter(({ on, evidence }) =>
      evidence
        ? system.files.includes(evidence.path) && findSystem(draft, on)
        : findLink(links, system.name, on),
    );
  }
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
