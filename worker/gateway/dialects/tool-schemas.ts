import { isJsonObject, type JsonObject } from "../../../shared/json.ts";
import { pointedTo } from "../../../shared/json-pointer.ts";
import type { OfferedTool } from "../../../shared/wire/chat.ts";

/** Gives the reference under which a schema can be found in what is sent, if it can be. */
type Refer = (reference: string) => string | undefined;

const ANY_TYPE = ["string", "number", "boolean", "object", "array", "null"];

/** A schema with no type is taken to be of the one that its keywords are for. */
const KEYWORDS_OF: Record<string, string[]> = {
  object: ["properties", "required", "additionalProperties"],
  array: ["items", "minItems", "maxItems"],
  string: ["pattern", "format", "minLength", "maxLength"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
};

/** Parts that lie inside each other would each be sent again, so the copies may come to this many times the schema. */
const MAX_GROWTH = 4;

/**
 * The tool as Moonshot takes it: each part of its schema has a `type`, an `anyOf` or a `$ref`, only one of them, and
 * references lead into `$defs`. What cannot be said so is left out. The tool itself still checks its arguments.
 */
export function withTypedSchema(tool: OfferedTool): OfferedTool {
  const root = tool.function.parameters;
  if (!root) return tool;
  const { $defs } = root;
  const parts = new Map(Object.entries(isJsonObject($defs) ? $defs : {}));
  const moved = new Map<string, string>();
  let room = MAX_GROWTH * JSON.stringify(root).length;
  const refer: Refer = (reference) => {
    const [, defined] = /^#\/\$defs\/(.+)/.exec(reference) ?? [];
    if (reference === "#" || (defined && parts.has(defined))) return reference;
    const target = moved.has(reference) || room <= 0 ? undefined : pointedTo(root, reference);
    if (isJsonObject(target)) {
      room -= JSON.stringify(target).length;
      const name = `moved_${moved.size + 1}`;
      moved.set(reference, `#/$defs/${name}`);
      parts.set(name, target);
    }
    return moved.get(reference);
  };

  const parameters = typed(asOneObject(root), refer);
  // Typing one part can add another, which this loop then reaches.
  for (const [name, part] of parts) parts.set(name, typed(part, refer));
  if (parts.size > 0) parameters.$defs = Object.fromEntries(parts);
  return { ...tool, function: { ...tool.function, parameters } };
}

/** The root has to be an object itself, and not a reference to one or a choice among several. */
function asOneObject(root: JsonObject): JsonObject {
  const { $ref, ...own } = unwrapped(root);
  const target = typeof $ref === "string" ? pointedTo(root, $ref) : undefined;
  const {
    $ref: _further,
    $defs: _defs,
    definitions: _definitions,
    ...whole
  }: JsonObject = { ...unwrapped(target), ...own };
  return { properties: {}, ...whole, type: "object" };
}

/** An `allOf` of one part says only what that part does. */
function unwrapped(given: unknown): JsonObject {
  if (!isJsonObject(given)) return {};
  const { allOf, ...schema } = given;
  const isWrapper = Array.isArray(allOf) && allOf.length === 1 && isJsonObject(allOf[0]);
  return isWrapper ? unwrapped({ ...allOf[0], ...schema }) : given;
}

function typed(given: unknown, refer: Refer): JsonObject {
  const { $ref, allOf, oneOf, anyOf = oneOf, ...schema } = unwrapped(given);
  const { title, description, properties, items, additionalProperties } = schema;
  const reference = typeof $ref === "string" && refer($ref);
  if (reference) return { title, description, $ref: reference };

  const types = typesOf(schema);
  const choices = Array.isArray(anyOf) ? anyOf.filter(isJsonObject) : [];
  if (choices.length > 0 && properties === undefined && items === undefined) {
    const inherited = types.length === 1 && { type: types[0] };
    return { title, description, anyOf: choices.map((choice) => typed({ ...inherited, ...choice }, refer)) };
  }
  // It takes no notice of `allOf`, but the model does.
  if (allOf && types === ANY_TYPE) return { ...schema, allOf };
  if (types.length > 1)
    return { title, description, anyOf: types.map((type) => typed(narrowed(schema, type), refer)) };

  const named = [...choices, schema].flatMap((part) =>
    isJsonObject(part.properties) ? Object.entries(part.properties) : [],
  );
  return {
    ...schema,
    allOf,
    type: types[0],
    ...(properties !== undefined && {
      properties: Object.fromEntries(named.map(([name, part]) => [name, typed(part, refer)])),
    }),
    ...(items !== undefined && { items: typed(Array.isArray(items) ? { anyOf: items } : items, refer) }),
    ...(isJsonObject(additionalProperties) && { additionalProperties: typed(additionalProperties, refer) }),
  };
}

function typesOf(schema: JsonObject): string[] {
  const among = (found: unknown[]): string[] =>
    [...ANY_TYPE, "integer"].filter((type) => found.includes(type));
  const implied = Object.keys(KEYWORDS_OF).filter((type) =>
    KEYWORDS_OF[type]?.some((name) => name in schema),
  );
  const readings = [among([schema.type].flat()), among(valuesOf(schema).map(typeOf)), implied];
  return readings.find(({ length }) => length > 0) ?? ANY_TYPE;
}

/** What a schema of several types says about one of them. */
function narrowed(schema: JsonObject, type: string): JsonObject {
  const kind = type === "integer" ? "number" : type;
  const values = valuesOf(schema).filter((value) => value !== null && typeOf(value) === kind);
  const keywords = Object.entries(schema).filter(([name]) => KEYWORDS_OF[kind]?.includes(name));
  return { type, ...Object.fromEntries(keywords), ...(values.length > 0 && { enum: values }) };
}

function valuesOf(schema: JsonObject): unknown[] {
  if (Array.isArray(schema.enum)) return schema.enum;
  return "const" in schema ? [schema.const] : [];
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}
