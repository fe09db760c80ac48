import { type Field, shapeOf } from "./shape.ts";

/** What programs may give to Gatehouse, and get from it: by subject, then by path, as in `optional string | null`. */
export type Snapshot = Record<"takes" | "gives", Record<string, Record<string, string>>>;

/** Each subject comes as a JSON Schema. `root` has what they refer to, if they do not themselves. */
export function snapshotOf({ takes = {}, gives = {} }, root?: object): Snapshot {
  const describe = (subjects: object) =>
    Object.fromEntries(
      Object.entries(subjects).map(([subject, schema]) => [
        subject,
        Object.fromEntries([...shapeOf(schema, root)].map(([path, field]) => [path, writeField(field)])),
      ]),
    );
  return { takes: describe(takes), gives: describe(gives) };
}

export function joinSnapshots(...parts: Snapshot[]): Snapshot {
  return {
    takes: Object.assign({}, ...parts.map(({ takes }) => takes)),
    gives: Object.assign({}, ...parts.map(({ gives }) => gives)),
  };
}

export function readField(text: string): Field {
  return { required: !text.startsWith("optional "), types: text.replace(/^optional /, "").split(" | ") };
}

function writeField({ required, types }: Field): string {
  return `${required ? "" : "optional "}${types.toSorted().join(" | ")}`;
}

/** The schema of an object, from a name, a schema and whether it is required for each field. */
export function objectOf(fields: { name: string; schema: object; required?: boolean }[]): object {
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}
