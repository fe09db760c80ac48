import { objectOf } from "./snapshot.ts";

/** What these hold is the user's own, or a model's. */
const OPAQUE = ["arguments", "parameters", "details", "settings"];

/** The schema of some real output. */
export function schemaOfOutput(value: unknown, key = ""): object {
  if (value === null) return { type: "null" };
  if (Array.isArray(value)) {
    const items = value.length > 0 ? { anyOf: value.map((item) => schemaOfOutput(item)) } : undefined;
    return { type: "array", items };
  }
  if (typeof value === "string" && ["type", "kind"].includes(key)) return { const: value };
  if (typeof value !== "object" || OPAQUE.includes(key)) return { type: typeof value };
  const fields = Object.entries(value).map(([name, part]) => ({
    name,
    schema: schemaOfOutput(part, name),
    required: true,
  }));
  return objectOf(fields);
}
