import * as z from "zod";
import { field, isJsonObject, type JsonObject } from "../json.ts";
import { didYouMean } from "../suggest.ts";

const MAX_SCHEMA_CHARACTERS = 64_000;

/** The formats that the Worker's validator checks. */
const FORMATS = [
  "date",
  "time",
  "date-time",
  "duration",
  "uri",
  "uri-reference",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "regex",
  "uuid",
];

const Type = z.enum(["string", "number", "integer", "boolean", "object", "array", "null"]);
const Count = z.int().min(0);
const Pattern = z.string().refine(isPattern, "expected a regular expression");

/** The keywords of JSON Schema 2020-12 that hold no schema themselves, each with what it takes. */
export const PLAIN_KEYWORDS: Record<string, z.ZodType> = {
  type: z.union([Type, z.array(Type).min(1)], { error: `expected one of ${Type.options.join(", ")}` }),
  enum: z.array(z.unknown()).min(1),
  const: z.unknown(),
  format: z.enum(FORMATS),
  pattern: Pattern,
  minLength: Count,
  maxLength: Count,
  minimum: z.number(),
  maximum: z.number(),
  exclusiveMinimum: z.number(),
  exclusiveMaximum: z.number(),
  multipleOf: z.number().positive(),
  minItems: Count,
  maxItems: Count,
  uniqueItems: z.boolean(),
  required: z.array(z.string()),
  minProperties: Count,
  maxProperties: Count,
  dependentRequired: z.record(z.string(), z.array(z.string())),
  $ref: z.string().regex(/^#\/\$defs\/[\w.-]+$/, "expected #/$defs/NAME"),
  $schema: z.string(),
  $comment: z.string(),
  title: z.string(),
  description: z.string(),
  default: z.unknown(),
  examples: z.array(z.unknown()),
  deprecated: z.boolean(),
};

/** The keywords that hold one schema, a list of them, or a table. Those `inPlace` apply to the same value. */
export const SCHEMA_KEYWORDS: Record<string, { holds: "one" | "list" | "table"; inPlace?: boolean }> = {
  properties: { holds: "table" },
  additionalProperties: { holds: "one" },
  propertyNames: { holds: "one" },
  items: { holds: "one" },
  prefixItems: { holds: "list" },
  contains: { holds: "one" },
  $defs: { holds: "table" },
  allOf: { holds: "list", inPlace: true },
  anyOf: { holds: "list", inPlace: true },
  oneOf: { holds: "list", inPlace: true },
  not: { holds: "one", inPlace: true },
  if: { holds: "one", inPlace: true },
  // biome-ignore lint/suspicious/noThenProperty: it is the keyword's name, and this table is never awaited
  then: { holds: "one", inPlace: true },
  else: { holds: "one", inPlace: true },
};

/** A schema for a tool's arguments. A validator ignores what it does not know, so a misspelled limit is refused here. */
export const ParametersSchema = z.record(z.string(), z.unknown()).superRefine((root, context) => {
  const [fault] = faultsOfRoot(root);
  if (fault) context.addIssue({ code: "custom", input: root, ...fault });
});

interface Fault {
  path: string[];
  message: string;
}

function* faultsOfRoot(root: JsonObject): Generator<Fault> {
  if (root.type !== "object") yield { path: ["type"], message: 'arguments are an object, so write "object"' };
  if (JSON.stringify(root).length > MAX_SCHEMA_CHARACTERS)
    yield { path: [], message: `it is over ${MAX_SCHEMA_CHARACTERS} characters` };
  yield* faultsOf(root, [], root);
}

function* faultsOf(schema: unknown, at: string[], root: JsonObject): Generator<Fault> {
  if (typeof schema === "boolean") return;
  if (!isJsonObject(schema)) return yield { path: at, message: "expected a schema" };
  for (const [keyword, value] of Object.entries(schema)) {
    const path = [...at, keyword];
    if (Object.hasOwn(SCHEMA_KEYWORDS, keyword)) {
      const inner = subschemas(keyword, value);
      if (inner === undefined)
        yield { path, message: `expected a ${SCHEMA_KEYWORDS[keyword]?.holds} of schemas` };
      for (const [steps, subschema] of inner ?? []) yield* faultsOf(subschema, [...path, ...steps], root);
    } else if (Object.hasOwn(PLAIN_KEYWORDS, keyword)) {
      const message = PLAIN_KEYWORDS[keyword]?.safeParse(value).error?.issues[0]?.message;
      if (message) yield { path, message };
    } else {
      const hint = didYouMean(keyword, Object.keys({ ...PLAIN_KEYWORDS, ...SCHEMA_KEYWORDS }));
      yield { path, message: `the gateway cannot enforce that keyword${hint && ` (${hint.trim()})`}` };
    }
  }
  if (schema.$ref === undefined) return;
  const path = [...at, "$ref"];
  if (targetOf(schema, root) === undefined) yield { path, message: "$defs has no such schema" };
  if (reachedInPlace(schema, root).has(schema)) yield { path, message: "it leads back to itself" };
}

function subschemas(keyword: string, value: unknown): [steps: string[], schema: unknown][] | undefined {
  const holds = SCHEMA_KEYWORDS[keyword]?.holds;
  if (holds === "one") return [[[], value]];
  const fits = holds === "list" ? Array.isArray(value) : isJsonObject(value);
  return fits ? Object.entries(value ?? {}).map(([step, schema]) => [[step], schema]) : undefined;
}

/** The schemas that a validator goes on to without going into the value. If one is the first, it would never end. */
function reachedInPlace(schema: JsonObject, root: JsonObject, reached = new Set<unknown>()): Set<unknown> {
  const nested = Object.entries(schema)
    .filter(([keyword]) => SCHEMA_KEYWORDS[keyword]?.inPlace)
    .flatMap(([keyword, value]) => subschemas(keyword, value) ?? [])
    .map(([, subschema]) => subschema);
  for (const next of [targetOf(schema, root), ...nested]) {
    if (isJsonObject(next) && !reached.has(next)) reachedInPlace(next, root, reached.add(next));
  }
  return reached;
}

function targetOf({ $ref }: JsonObject, { $defs }: JsonObject): unknown {
  const name = String($ref).slice("#/$defs/".length);
  return $ref !== undefined && Object.hasOwn($defs ?? {}, name) ? field($defs, name) : undefined;
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}
