import { unescape as unescapeUrl } from "node:querystring";
import * as z from "zod";
import { field, isJsonObject } from "../../../../../shared/json.ts";
import { pointedTo } from "../../../../../shared/json-pointer.ts";
import { JsonObject } from "../../../../../shared/wire/fields.ts";
import { HttpMethod } from "../../../../../shared/wire/request-template.ts";
import { UsageError } from "../../../../config/errors.ts";

/** Why an operation cannot be made a capability, as the end of a sentence. */
export class Inexpressible extends Error {}

const Servers = z.array(
  z.object({
    url: z.string(),
    variables: z.record(z.string(), z.object({ default: z.coerce.string() })).optional(),
  }),
);
const Security = z.array(JsonObject);

/** Only what the import reads. The rest is kept as it is, since a `$ref` can point anywhere. */
export const Document = z.looseObject({
  servers: Servers.optional(),
  security: Security.optional(),
  paths: JsonObject,
});
export type Document = z.infer<typeof Document>;

export const Operation = z.object({
  summary: z.coerce.string().nullish(),
  description: z.coerce.string().nullish(),
  servers: Servers.optional(),
  security: Security.optional(),
  parameters: z.array(z.unknown()).nullish(),
  requestBody: z.unknown().optional(),
});
export type Operation = z.infer<typeof Operation>;

export const Parameter = z.object({
  name: z.string(),
  in: z.string(),
  description: z.string().nullish(),
  required: z.boolean().optional(),
  style: z.string().optional(),
  explode: z.boolean().optional(),
  schema: z.unknown().optional(),
});
export type Parameter = z.infer<typeof Parameter>;

export const RequestBody = z.object({ required: z.boolean().optional(), content: JsonObject });

/** An operation that has been found, but not yet read, so that a fault in one costs only that one. */
export interface Endpoint {
  method: string;
  path: string;
  /** What all the operations on its path have in common. */
  pathItem: unknown;
  operation: unknown;
}

const MAX_REFERENCE_HOPS = 50;

export function readDocument(data: unknown, file: string): Document {
  if (field(data, "swagger") !== undefined)
    throw new UsageError(
      `${file} is Swagger 2. Convert it to OpenAPI 3 first, for instance with swagger2openapi.`,
    );
  if (!String(field(data, "openapi")).startsWith("3"))
    throw new UsageError(`${file} is not OpenAPI 3: it has no "openapi" field that starts with 3.`);
  const parsed = Document.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new UsageError(`${file} has no usable "${parsed.error.issues[0]?.path.join(".")}".`);
}

/** A path that is in another file is given as one endpoint, which then fails to be read and is reported. */
export function endpointsOf(document: Document): Endpoint[] {
  return Object.entries(document.paths).flatMap(([path, written]): Endpoint[] => {
    const reference = field(written, "$ref");
    const pathItem = typeof reference === "string" ? targetOf(document, reference) : written;
    if (pathItem === undefined) return [{ method: "*", path, pathItem, operation: written }];
    return [...HttpMethod.options, "OPTIONS", "TRACE"].flatMap((method) => {
      const operation = field(pathItem, method.toLowerCase());
      return operation === undefined ? [] : [{ method, path, pathItem, operation }];
    });
  });
}

/** A part of the document, or the part that it refers to, in the shape that is expected of it. */
export function readPart<Part>(document: Document, written: unknown, shape: z.ZodType<Part>): Part {
  let part = written;
  for (let hops = 0; isJsonObject(part) && typeof part.$ref === "string"; hops++) {
    if (hops === MAX_REFERENCE_HOPS) throw new Inexpressible(`${part.$ref} refers to itself`);
    part = follow(document, part.$ref);
  }
  const parsed = shape.safeParse(part);
  if (parsed.success) return parsed.data;
  throw new Inexpressible(`its "${parsed.error.issues[0]?.path.join(".") || "definition"}" is malformed`);
}

/** Nothing is ever fetched or opened on a document's say-so. */
export function follow(document: Document, reference: string): unknown {
  const target = targetOf(document, reference);
  if (target !== undefined) return target;
  const why = reference.startsWith("#") ? "does not exist" : "is in another file; bundle them into one first";
  throw new Inexpressible(`${reference} ${why}`);
}

/** In OpenAPI a reference is a URL, so its pointer may be escaped. */
function targetOf(document: Document, reference: string): unknown {
  return reference.startsWith("#/") ? pointedTo(document, unescapeUrl(reference)) : undefined;
}
