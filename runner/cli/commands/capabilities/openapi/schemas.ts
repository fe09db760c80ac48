import { field, isJsonObject, type JsonObject } from "../../../../../shared/json.ts";
import { JsonObject as AnyObject } from "../../../../../shared/wire/fields.ts";
import { PLAIN_KEYWORDS, SCHEMA_KEYWORDS } from "../../../../../shared/wire/json-schema.ts";
import { type Document, follow, Inexpressible, readPart } from "./document.ts";

/** What a model has no use for, or the validator would misread. */
const LEFT_OUT = ["$ref", "$schema", "$comment", "$defs", "title", "examples", "description"];

const MAX_DESCRIPTION_CHARACTERS = 300;
const MAX_SUBSCHEMAS = 5000;
const MAX_DEPTH = 40;

/**
 * Turns one operation's OpenAPI schemas into JSON Schema that the gateway enforces. References are written out, which
 * models read best, except where they form a cycle. `compact` keeps them all in `$defs`, with no descriptions there.
 */
export class SchemaConverter {
  readonly definitions: JsonObject = {};
  readonly #document: Document;
  readonly #compact: boolean;
  readonly #names = new Map<string, string>();
  #converted = 0;

  constructor(document: Document, { compact }: { compact: boolean }) {
    this.#document = document;
    this.#compact = compact;
  }

  /** `within` has the reference, or "", of each schema that this one lies in. */
  convert(schema: unknown, within: string[] = []): JsonObject {
    if (++this.#converted > MAX_SUBSCHEMAS || within.length > MAX_DEPTH)
      throw new Inexpressible(
        `its schema is too large: over ${MAX_DEPTH} levels or ${MAX_SUBSCHEMAS} subschemas`,
      );
    if (!isJsonObject(schema)) return schema === false ? { not: {} } : {};
    const target = typeof schema.$ref === "string" ? this.#reference(schema.$ref, within) : {};
    const description = this.#compact && within.length > 2 ? undefined : briefly(schema.description);
    const keywords = Object.entries(modernised(this.#withoutReadOnly(schema)))
      .filter(([keyword]) => !LEFT_OUT.includes(keyword))
      .flatMap(([keyword, value]) => {
        const converted = this.#keyword(keyword, value, [...within, ""]);
        return converted === undefined ? [] : [[keyword, converted]];
      });
    return { ...target, ...Object.fromEntries(keywords), ...(description && { description }) };
  }

  /** Undefined for what is no keyword, or is malformed. The service still has its own say on those. */
  #keyword(keyword: string, value: unknown, within: string[]): unknown {
    const convert = (inner: unknown): unknown => (inner === false ? false : this.convert(inner, within));
    switch (SCHEMA_KEYWORDS[keyword]?.holds) {
      case "one":
        return convert(value);
      case "list":
        return Array.isArray(value) ? value.map(convert) : undefined;
      case "table":
        return Object.fromEntries(Object.entries(value ?? {}).map(([name, inner]) => [name, convert(inner)]));
      case undefined:
        return Object.hasOwn(PLAIN_KEYWORDS, keyword)
          ? PLAIN_KEYWORDS[keyword]?.safeParse(value).data
          : undefined;
    }
  }

  #reference(reference: string, within: string[]): JsonObject {
    const target = follow(this.#document, reference);
    const isKept = within.includes(reference) || (this.#compact && within.includes(""));
    if (!isKept) return this.convert(target, [...within, reference]);
    let name = this.#names.get(reference);
    if (name === undefined) {
      name = `${/[\w.-]*$/.exec(reference)?.[0]}_${this.#names.size + 1}`;
      this.#names.set(reference, name);
      this.definitions[name] = this.convert(target, ["", "", reference]);
    }
    return { $ref: `#/$defs/${name}` };
  }

  /** Such a property is only in replies, even where it is required. */
  #withoutReadOnly(schema: JsonObject): JsonObject {
    const { properties, required } = schema;
    if (!isJsonObject(properties)) return schema;
    const isSent = (name: string): boolean =>
      !isJsonObject(properties[name]) ||
      !(
        field(properties[name], "readOnly") ?? readPart(this.#document, properties[name], AnyObject).readOnly
      );
    return {
      ...schema,
      properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isSent(name))),
      required: Array.isArray(required) ? required.filter(isSent) : undefined,
    };
  }
}

/** The first paragraph, on one line. */
export function briefly(text: unknown, limit = MAX_DESCRIPTION_CHARACTERS): string | undefined {
  if (typeof text !== "string") return undefined;
  const line = text
    .trim()
    .split(/\n\s*\n/, 1)
    .join()
    .replace(/\s+/g, " ");
  return line.length > limit ? `${line.slice(0, limit).replace(/\s\S*$|.$/, "")}…` : line || undefined;
}

/** OpenAPI 3.0's own spellings, in JSON Schema's. */
function modernised({ nullable, oneOf, ...schema }: JsonObject): JsonObject {
  if (nullable === true && typeof schema.type === "string") schema.type = [schema.type, "null"];
  if (nullable === true && Array.isArray(schema.enum)) schema.enum = [...new Set([...schema.enum, null])];
  if (schema.exclusiveMinimum === true) schema.exclusiveMinimum = schema.minimum;
  if (schema.exclusiveMaximum === true) schema.exclusiveMaximum = schema.maximum;
  // Without the patterns, this would refuse the names that they allow.
  if (schema.patternProperties !== undefined) delete schema.additionalProperties;
  // Real documents list alternatives that overlap, and "exactly one" would refuse what the service takes.
  return oneOf === undefined ? schema : { ...schema, [schema.anyOf ? "oneOf" : "anyOf"]: oneOf };
}
