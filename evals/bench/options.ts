import { parseArgs } from "node:util";

/** Reads `--quick`, `--json` and a flag for each count. A count has two defaults: the usual one, and `--quick`'s. */
export function readOptions<Name extends string>(
  args: string[],
  counts: Record<Name, [usual: number, quick: number]>,
): { quick: boolean; json: boolean; count(name: Name): number } {
  const flags = Object.fromEntries(Object.keys(counts).map((name) => [name, { type: "string" } as const]));
  const values: Record<string, unknown> = parseArgs({
    args,
    options: { ...flags, quick: { type: "boolean" }, json: { type: "boolean" } },
  }).values;
  const quick = values.quick === true;
  return {
    quick,
    json: values.json === true,
    count(name) {
      const count = Number(values[name] ?? counts[name][quick ? 1 : 0]);
      if (!(count > 0)) throw new Error(`--${name} takes a number above 0, not "${values[name]}".`);
      return count;
    },
  };
}
