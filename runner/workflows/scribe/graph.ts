import { groupBy } from "../../../shared/group-by.ts";
import type { System } from "./notes/schema.ts";
import type { Survey } from "./survey/findings.ts";

type Edge = readonly [from: string, to: string];

/** Imports from one system's files into another's. */
export interface Link {
  from: string;
  to: string;
  imports: number;
  /** One of them. */
  example: Edge;
}

export function ownersOf(systems: readonly System[]): Map<string, string> {
  return new Map(systems.flatMap(({ name, files }) => files.map((file) => [file, name] as const)));
}

/** The real import graph, between systems. */
export function linksBetween(systems: readonly System[], { imports }: Survey): Link[] {
  const owners = ownersOf(systems);
  const links = new Map<string, Link>();
  for (const edge of imports) {
    const [from, to] = [owners.get(edge[0]), owners.get(edge[1])];
    if (from === undefined || to === undefined || from === to) continue;
    const key = JSON.stringify([from, to]);
    const link = links.get(key) ?? { from, to, imports: 0, example: edge };
    links.set(key, { ...link, imports: link.imports + 1 });
  }
  return [...links].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, link]) => link);
}

export function findLink(links: readonly Link[], from: string, to: string): Link | undefined {
  return links.find((link) => link.from === from && link.to === to);
}

/** The groups of systems that each lead round to all the others. */
export function cyclesIn(links: readonly Link[]): string[][] {
  const edges = links.map(({ from, to }): Edge => [from, to]);
  const outgoing = groupBy(edges, ([from]) => from);
  const reach = new Map([...outgoing.keys()].map((from) => [from, reachedFrom(from, outgoing)]));
  const groups = [...reach].map(([name, reached]) =>
    [...reached].filter((other) => reach.get(other)?.has(name)).sort(),
  );
  return [...new Map(groups.flatMap((group) => (group.length > 1 ? [[group[0], group]] : []))).values()];
}

/** Whether any of these leads back to itself. */
export function isInCycle(nodes: readonly string[], edges: readonly Edge[]): boolean {
  const outgoing = groupBy(edges, ([from]) => from);
  return nodes.some((node) => reachedFrom(node, outgoing).has(node));
}

/** By one edge or more, so it holds `start` only if that is in a cycle. */
function reachedFrom(start: string, outgoing: ReadonlyMap<string, Edge[]>): Set<string> {
  const reached = new Set(outgoing.get(start)?.map(([, to]) => to));
  for (const node of reached) for (const [, to] of outgoing.get(node) ?? []) reached.add(to);
  return reached;
}
