import fc from "fast-check";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);

/** Checks a property on the same `cases` every time; or, with `FUZZ_SECONDS`, on fresh ones for that long. */
export function assertProperty<Inputs>(property: fc.IProperty<Inputs>, cases = 100): void {
  report(fc.check(property, settingsFor(cases)));
}

export async function assertAsyncProperty<Inputs>(
  property: fc.IAsyncProperty<Inputs>,
  cases = 100,
): Promise<void> {
  report(await fc.check(property, settingsFor(cases)));
}

/** What trips up code that reads text. */
const AWKWARD = [
  "\n",
  "\r",
  "\r\n",
  " ",
  "\t",
  "\0",
  "\u2028",
  "\ufeff",
  "\ud83d",
  "😀",
  "é",
  "İ",
  "\\",
  '"',
];
const INHERITED = ["constructor", "__proto__", "toString"];

/** Text that is mostly a format's own pieces, so that it gets past the first check. */
export function soupOf(pieces: readonly string[], maxLength = 30): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 8 },
    { arbitrary: fc.constantFrom(...AWKWARD, ...INHERITED), weight: 2 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 3 }), weight: 1 },
  );
  return fc.array(piece, { maxLength, size: "max" }).map((chosen) => chosen.join(""));
}

/** A real sample with a few stretches cut out or replaced. */
export function damaged(samples: readonly string[], insert: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const splices = fc.array(fc.tuple(fc.nat(), fc.nat(12), insert), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...samples), splices).map(([sample, chosen]) =>
    chosen.reduce((text, [place, length, piece]) => {
      const start = place % (text.length + 1);
      return text.slice(0, start) + piece + text.slice(start + length);
    }, sample),
  );
}

export const CUTS = fc.array(fc.nat(), { maxLength: 60, size: "max" });

/** Text or bytes, in the chunks that `CUTS` chose. */
export function splitAt<Whole>(
  whole: { length: number; slice(start?: number, end?: number): Whole },
  cuts: number[],
): Whole[] {
  const edges = [0, ...cuts.map((cut) => cut % (whole.length + 1)).sort((a, b) => a - b), whole.length];
  return edges.slice(1).map((end, index) => whole.slice(edges[index], end));
}

function settingsFor(cases: number): fc.Parameters<unknown> {
  const fresh = { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: SECONDS * 1000 };
  return SECONDS > 0 ? fresh : { seed: 1, numRuns: cases };
}

function report<Inputs>(outcome: fc.RunDetails<Inputs>): void {
  if (outcome.failed) throw new Error(fc.defaultReportMessage(outcome), { cause: outcome.errorInstance });
  if (SECONDS > 0) console.log(`${outcome.numRuns} cases from seed ${outcome.seed}`);
}
