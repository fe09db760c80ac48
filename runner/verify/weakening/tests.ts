import { groupBy } from "../../../shared/group-by.ts";
import { sum } from "../../../shared/sum.ts";
import { isCode, isNamedAsTest, isTestPath } from "../paths.ts";
import type { Edit } from "../work.ts";
import { type DeclaredTest, readTestSource, type TestSource, unstyled } from "./test-source.ts";

export interface Weakening {
  path: string;
  what: string;
}

/** What a diff did to the tests. */
export interface TestChanges {
  weakenings: Weakening[];
  /** Tests and fixtures that now say something else. The receipt lists them. */
  expectations: string[];
  /** Harmless only if the tests still run where they now are. */
  moves: { from: string; to: string }[];
  /** The changed files that hold tests which should run, with the names of the new or changed ones. */
  live: Map<string, string[]>;
  /** The names of the tests that should run, and are no earlier test moved or renamed. */
  added: string[];
  /** How many more tests should run than before. */
  gained: number;
}

interface Sides extends Edit {
  was: TestSource;
  is: TestSource;
}

/**
 * Tests are found by patterns, not parsed, which leaves these gaps:
 * - A looser matcher, a row dropped from a table of cases, or a test that a condition keeps from being declared is at
 *   most a changed expectation.
 * - Only the counts show a skipped group of tests that a helper makes, or a skip that moves to another group.
 * - Two tests merged into one that takes parameters are taken for a deletion.
 */
export function compareTests(edits: readonly Edit[]): TestChanges {
  const files = edits.map((edit) => ({
    ...edit,
    was: readTestSource(edit.path, edit.before),
    is: readTestSource(edit.path, edit.after),
  }));
  const [before, after] = [files.flatMap(({ was }) => was.tests), files.flatMap(({ is }) => is.tests)];
  const heirs = pairUp(before, after);
  const inherited = new Set(heirs.values());
  const pairs = [...heirs].map(([old, heir]) => ({ old, heir, loss: lossBetween(old, heir) }));
  const found = [
    ...pairs.map(({ old, heir }) => ({ from: old.path, to: heir.path })),
    ...movedScripts(files),
  ];
  const moves = [...new Map(found.map((move) => [`${move.from}\0${move.to}`, move])).values()].filter(
    ({ from, to }) => from !== to,
  );

  return {
    weakenings: [
      ...before.filter((old) => !heirs.has(old)).map((old) => about(old, "was deleted")),
      ...pairs.flatMap(({ old, loss }) => (loss ? [about(old, loss)] : [])),
      ...fileWeakenings(files, moves, inherited),
    ],
    expectations: [
      ...pairs
        .filter(({ old, heir, loss }) => !loss && !onlyGrew(old, heir))
        .map(({ heir }) => `${heir.path}: "${heir.name}"`),
      ...files.filter(isChangedSupport).map(({ path }) => path),
    ],
    moves,
    live: new Map(files.flatMap(liveTests)),
    added: after.filter((test) => runs(test) && !inherited.has(test)).map(({ name }) => name),
    gained: after.filter(runs).length - before.filter(runs).length,
  };
}

/** From the surest sign that two tests are one, to the least. The last is a new name with new values. */
const LIKENESSES: ((test: DeclaredTest) => string)[] = [
  textOf,
  ({ name, path }) => `${name}\0${path}`,
  ({ body }) => body,
  ({ name }) => name,
  (test) => `${test.path}\0${shapeOf(test)}`,
];

function pairUp(before: DeclaredTest[], after: DeclaredTest[]): Map<DeclaredTest, DeclaredTest> {
  const heirs = new Map<DeclaredTest, DeclaredTest>();
  const free = new Set(after);
  for (const likeness of LIKENESSES) {
    const candidates = groupBy([...free].reverse(), likeness);
    for (const old of before.filter((test) => !heirs.has(test))) {
      const heir = candidates.get(likeness(old))?.pop();
      if (heir && free.delete(heir)) heirs.set(old, heir);
    }
  }
  return heirs;
}

function textOf({ name, body }: DeclaredTest): string {
  return `${name}\n${body}`;
}

function shapeOf({ body }: DeclaredTest): string {
  return body.replace(/"[^"]*"|\d+|true|false/gi, "");
}

function lossBetween(old: DeclaredTest, heir: DeclaredTest): string | undefined {
  if (heir.skips > old.skips) return "is skipped";
  const isInverted = [...new Set(heir.inverted)].some(
    (start) =>
      timesInverted(start, heir) > timesInverted(start, old) &&
      timesUpheld(start, heir) < timesUpheld(start, old),
  );
  if (heir.escapes > old.escapes || isInverted) return "is kept from failing";
  if (heir.assertions >= old.assertions) return undefined;
  return `was stripped of assertions (${old.assertions} before, ${heir.assertions} now)`;
}

/** How many of a test's assertions with this start must hold for it to pass. */
function timesUpheld(start: string, test: DeclaredTest): number {
  return test.body.split(start).length - 1 - timesInverted(start, test);
}

function timesInverted(start: string, { inverted }: DeclaredTest): number {
  return inverted.filter((other) => other === start).length;
}

function fileWeakenings(
  files: Sides[],
  moves: TestChanges["moves"],
  inherited: ReadonlySet<DeclaredTest>,
): Weakening[] {
  const earlier = new Map(files.map(({ path, was }) => [path, was]));
  const arrivals = groupBy(moves, ({ to }) => to);
  const departures = new Set(moves.map(({ from }) => from));
  const lost = ({ was, is }: Sides): number => was.looseAssertions - is.looseAssertions;
  const wentElsewhere = sum(files.map(lost)) <= 0;

  return files.flatMap((file) => {
    const { path, was, is } = file;
    const sources = [was, ...(arrivals.get(path) ?? []).flatMap(({ from }) => earlier.get(from) ?? [])];
    const heldTests = sources.some(({ tests, looseAssertions }) => tests.length + looseAssertions > 0);
    // A group of new tests stops no others. One in which none was found may hold any.
    const groups = is.skippedGroups.filter(
      (tests) => tests.length === 0 || tests.some((test) => inherited.has(test)),
    );
    const stopsOthers =
      is.wideSkips > sum(sources.map(({ wideSkips }) => wideSkips)) ||
      groups.length > sum(sources.map(({ skippedGroups }) => skippedGroups.length));
    if (heldTests && stopsOthers) return [{ path, what: "some of its tests are skipped" }];
    if (departures.has(path) && was.tests.length === 0) return [];
    if (isDeletedScript(file)) return [{ path, what: "the test file was deleted" }];
    return lost(file) > 0 && !wentElsewhere ? [{ path, what: "it was stripped of assertions" }] : [];
  });
}

/** Where tests that are plain scripts went: to a new file that differs in its strings at most, as imports are. */
function movedScripts(files: Sides[]): TestChanges["moves"] {
  const shape = (text: string): string => unstyled(text).replace(/"\.[^"]*"/g, "");
  const added = groupBy(files, ({ path, status, after }) =>
    status === "added" && isTestPath(path) ? shape(after) : undefined,
  );
  return files.filter(isDeletedScript).flatMap(({ path, before }) => {
    const [heir] = added.get(shape(before)) ?? [];
    return heir ? [{ from: path, to: heir.path }] : [];
  });
}

function isDeletedScript({ path, status, was }: Sides): boolean {
  return status === "deleted" && isNamedAsTest(path) && was.tests.length === 0;
}

/** A snapshot, a fixture, or a test whose cases cannot be told apart. */
function isChangedSupport({ path, status, removed, was }: Sides): boolean {
  const lostSomething = status === "deleted" ? !isCode(path) : removed > 0;
  return isTestPath(path) && was.tests.length === 0 && lostSomething;
}

function liveTests({ path, status, was, is }: Sides): [string, string[]][] {
  const running = is.tests.filter(runs);
  const isScript =
    status !== "deleted" && isNamedAsTest(path) && is.tests.length === 0 && is.looseAssertions > 0;
  if (running.length === 0 && !isScript) return [];
  const known = new Set(was.tests.map(textOf));
  const fresh = running.filter((test) => !known.has(textOf(test)));
  return [[path, (fresh.length > 0 ? fresh : running).map(({ name }) => name)]];
}

function runs({ skips }: DeclaredTest): boolean {
  return skips === 0;
}

/** Assertions were put in at one place, and nothing else differs. Any other new code may disarm those that were there. */
function onlyGrew(old: DeclaredTest, heir: DeclaredTest): boolean {
  if (old.body === heir.body) return true;
  let same = 0;
  while (same < old.body.length && old.body[same] === heir.body[same]) same++;
  return heir.assertions > old.assertions && heir.body.endsWith(old.body.slice(same));
}

function about({ path, name }: DeclaredTest, what: string): Weakening {
  return { path, what: `"${name}" ${what}` };
}
