/** Each contender's figure in each round. */
export type Samples = Record<string, number[]>;

/** Measures every contender once a round. The order rotates, so that a drifting machine favours none. */
export async function interleave<Figure>(
  rounds: number,
  contenders: Record<string, () => Promise<Figure>>,
): Promise<Record<string, Figure[]>> {
  const turns = Object.entries(contenders).map(([name, measure]) => {
    const figures: Figure[] = [];
    return { name, measure, figures };
  });
  for (let round = 0; round < rounds; round++) {
    const first = round % turns.length;
    for (const { measure, figures } of [...turns.slice(first), ...turns.slice(0, first)])
      figures.push(await measure());
  }
  return Object.fromEntries(turns.map(({ name, figures }) => [name, figures]));
}

/** One figure out of rounds that each gave several. */
export function pick<Figure>(rounds: Record<string, Figure[]>, read: (figure: Figure) => number): Samples {
  return Object.fromEntries(Object.entries(rounds).map(([name, figures]) => [name, figures.map(read)]));
}

export function median(values: readonly number[]): number {
  if (values.length === 0) throw new Error("Nothing was measured, so there is no median.");
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
