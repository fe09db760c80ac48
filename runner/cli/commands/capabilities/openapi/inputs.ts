import { field, isJsonObject, type JsonObject } from "../../../../../shared/json.ts";
import { type Document, Inexpressible, type Parameter, RequestBody, readPart } from "./document.ts";
import { briefly, type SchemaConverter } from "./schemas.ts";

/** One thing that an operation takes. A `field` of undefined is a whole JSON body. */
export interface Input {
  place: "path" | "query" | "headers" | "json" | "form";
  field: string | undefined;
  schema: JsonObject;
  required: boolean;
}

const PLACES: Record<string, Input["place"]> = { path: "path", query: "query", header: "headers" };

/** OpenAPI says to ignore parameters for these. */
const FIXED_HEADER = /^(accept|content-type|authorization)$/i;

/** One that cannot be expressed is left out, if the operation can do without it. */
export function inputsOfParameter(parameter: Parameter, schemas: SchemaConverter): Input[] {
  const { name, style, explode } = parameter;
  const place = PLACES[parameter.in];
  const required = place === "path" || parameter.required === true;
  if (place === "headers" && FIXED_HEADER.test(name)) return [];
  const schema = schemas.convert(parameter.schema ?? { type: "string" });
  if (place === undefined || isOfType(schema, "object") || style === "matrix" || style === "label") {
    if (required)
      throw new Inexpressible(`its ${parameter.in} parameter "${name}" has a form that a template lacks`);
    return [];
  }
  const description = briefly(parameter.description) ?? schema.description;
  const isJoined = place === "path" || (place === "query" && !(explode ?? (style ?? "form") === "form"));
  if (!isOfType(schema, "array") || !isJoined)
    return [{ place, field: name, required, schema: { ...schema, description } }];
  const separator = style === "spaceDelimited" ? "spaces" : style === "pipeDelimited" ? "|" : "commas";
  const joined = [description, `(A list, separated by ${separator})`].filter(Boolean).join(" ");
  return [{ place, field: name, required, schema: { type: "string", description: joined } }];
}

/** The fields of a plain object become arguments of their own, since flat schemas suit small models. */
export function inputsOfBody(
  document: Document,
  written: unknown,
  schemas: SchemaConverter,
): { inputs: Input[]; type?: string } {
  const { required = false, content } = readPart(document, written, RequestBody);
  const types = Object.keys(content);
  const type =
    types.find((one) => /^application\/json\b/.test(one)) ??
    types.find((one) => /^application\/([\w.-]+\+json|x-www-form-urlencoded)\b/.test(one));
  if (type === undefined) {
    if (required || types.length > 0)
      throw new Inexpressible(`its body is ${types.join(" or ")}, not JSON or a form`);
    return { inputs: [] };
  }
  const schema = schemas.convert(field(content[type], "schema"));
  const fields = fieldsOf(schema);
  if (type.includes("json")) {
    const whole: Input = { place: "json", field: undefined, schema, required };
    return { type, inputs: fields?.length ? fields.map((one) => ({ ...one, place: "json" })) : [whole] };
  }
  const flat = fields?.filter((one) => !isOfType(one.schema, "object"));
  if (flat === undefined || fields?.some((one) => one.required && !flat.includes(one)))
    throw new Inexpressible("its form is not a flat list of fields");
  return { type, inputs: flat.map((one) => ({ ...one, place: "form" })) };
}

/** Undefined unless the schema is nothing more than a set of named fields. */
function fieldsOf(schema: JsonObject): Omit<Input, "place">[] | undefined {
  const parts = partsOf(schema);
  const isPlain = (part: JsonObject): boolean =>
    (part.type === undefined || isOfType(part, "object")) &&
    !(part.anyOf ?? part.$ref ?? part.additionalProperties);
  if (!parts.every(isPlain)) return undefined;
  const required = parts.flatMap((part) => part.required ?? []);
  const properties = new Map(parts.flatMap((part) => Object.entries(part.properties ?? {})));
  return [...properties].flatMap(([name, property]) =>
    isJsonObject(property) ? [{ field: name, schema: property, required: required.includes(name) }] : [],
  );
}

function partsOf(schema: JsonObject): JsonObject[] {
  return [...[schema.allOf ?? []].flat().filter(isJsonObject).flatMap(partsOf), schema];
}

function isOfType({ type }: JsonObject, wanted: string): boolean {
  return [type].flat().includes(wanted);
}
