import { field } from "./json.ts";

/** What a `$ref` such as `#/$defs/a` leads to. Undefined if that is nothing, or is not below `root`. */
export function pointedTo(root: unknown, reference: string): unknown {
  if (!reference.startsWith("#/")) return undefined;
  const steps = reference.split("/").slice(1);
  return partAt(
    root,
    steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")),
  );
}

/** What lies at the end of a path of fields and indexes, if anything does. */
export function partAt(root: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>(
    (part, step) => (Array.isArray(part) ? part[Number(step)] : field(part, String(step))),
    root,
  );
}
