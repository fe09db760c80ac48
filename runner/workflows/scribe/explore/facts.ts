import type * as z from "zod";
import type { noteDependency, noteInsight } from "../../../../shared/scribe-capabilities.ts";
import { ToolError } from "../../../loop/tool.ts";
import { checkCitation, placeOf, type Witness } from "../evidence.ts";
import { findLink, linksBetween, ownersOf } from "../graph.ts";
import { newFactId } from "../notes/notebook.ts";
import type { Citation, Evidence, Notes, System } from "../notes/schema.ts";
import type { Source } from "../source.ts";
import { claimsAbsence, graphObjection, shallownessOf } from "../wording.ts";
import { requireSystem } from "./systems.ts";

type InsightArguments = z.output<typeof noteInsight.arguments>;
type DependencyArguments = z.output<typeof noteDependency.arguments>;

/** Any two files may share one of these, and it joins nothing. */
const KEYWORD =
  /^(?:(?:async|await|class|const|default|else|error|export|false|from|func|function|import|include|module|null|package|private|public|require|return|self|static|string|struct|this|true|type|void|while)\W*)+$/i;
const LEAST_VIA = 4;

/** `evidence` has been checked. */
export function recordInsight(
  draft: Notes,
  { system: name, text, complexity, evidence }: InsightArguments & { evidence: Evidence },
  { survey }: Source,
): string {
  const { systems } = draft;
  const system = requireSystem(draft, name);
  if (evidence.kind === "lines") {
    const owner = ownersOf(systems).get(evidence.path) ?? system.name;
    if (owner !== system.name) throw new ToolError(`${evidence.path} is in ${owner}. Note it there.`);
    if (claimsAbsence(text))
      throw new ToolError(
        "A quote cannot show that something is absent. Give `absent`, or say only what is there.",
      );
  }
  const about = evidence.kind === "lines" ? [evidence.path] : [];
  const objection = graphObjection(text, { about, systems, survey });
  if (objection) throw new ToolError(objection);

  const others = systems.flatMap(({ insights, complexities }) => [...insights, ...complexities]);
  const [id, warning] = [newFactId(draft), shallownessOf(text, evidence, others)];
  system[complexity ? "complexities" : "insights"].push({ id, text, evidence, warning });
  if (warning) return `Kept as ${id}, but it earns nothing: ${warning}.`;
  return evidence.kind === "lines" ? `Kept as ${id}, citing ${placeOf(evidence)}.` : `Kept as ${id}.`;
}

export function recordDependency(draft: Notes, args: DependencyArguments, witness: Witness): string {
  const { survey } = witness.source;
  const [system, target] = [requireSystem(draft, args.system), requireSystem(draft, args.on)];
  if (system === target) throw new ToolError("A system does not depend on itself.");
  const objection = graphObjection(args.mechanism, { about: system.files, systems: draft.systems, survey });
  if (objection) throw new ToolError(objection);

  const link = findLink(linksBetween(draft.systems, survey), system.name, target.name);
  const evidence = link ? undefined : checkOtherMechanism(args, { system, target, witness });
  const id = newFactId(draft);
  const others = system.dependencies.filter(({ on }) => on !== target.name);
  system.dependencies = [...others, { id, on: target.name, mechanism: args.mechanism, evidence }];
  return `Kept as ${id}.`;
}

export function dropFact(system: System, id: string): boolean {
  const lists = [system.insights, system.complexities, system.dependencies];
  const list = lists.find((facts) => facts.some((fact) => fact.id === id));
  list?.splice(
    list.findIndex((fact) => fact.id === id),
    1,
  );
  return list !== undefined;
}

/** With no import to show, it takes a line on this side with a name that the other side uses too, and few others do. */
function checkOtherMechanism(
  args: DependencyArguments,
  { system, target, witness }: { system: System; target: System; witness: Witness },
): Citation {
  const { source } = witness;
  const via = args.via?.trim() ?? "";
  const hasGraph = source.survey.languages.every(({ graph }) => graph);
  if (via === "" || (hasGraph && /\b(?:import|requir)/i.test(args.mechanism)))
    throw new ToolError(
      `No file of ${system.name} imports one of ${target.name}. For another mechanism, give path, quote and via.`,
    );
  const citation = checkCitation(args, witness);
  if (!system.files.includes(citation.path)) throw new ToolError(`Quote a file of ${system.name}.`);

  const uses = (path: string): boolean =>
    path.endsWith(via) || source.linesOf(path).some((line) => line.includes(via));
  if (!citation.text.includes(via) || !target.files.some(uses))
    throw new ToolError(`"${via}" must be both in the quote and in a file of ${target.name}.`);
  const users = source.survey.significant.filter(uses).length;
  if (via.length < LEAST_VIA || KEYWORD.test(via) || users > Math.max(2, source.significant.size / 4))
    throw new ToolError(`"${via}" is too common to show a dependency.`);
  const isImporter = (path: string): boolean =>
    source.survey.imports.some(([from, to]) => from === path && to === citation.path);
  if (target.files.filter(uses).every(isImporter))
    throw new ToolError(
      `${target.name} has "${via}" by importing ${citation.path}, so it is the other way round.`,
    );
  return citation;
}
