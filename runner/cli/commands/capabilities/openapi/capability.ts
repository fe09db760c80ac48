import { hashText } from "../../../../../shared/hash.ts";
import { describeIssue } from "../../../../../shared/issues.ts";
import { field, type JsonObject } from "../../../../../shared/json.ts";
import { MAX_NAME_CHARACTERS, NewCapability } from "../../../../../shared/wire/capabilities.ts";
import { HttpMethod, isReading, SECRET_PLACEHOLDERS } from "../../../../../shared/wire/request-template.ts";
import { type Document, type Endpoint, Inexpressible, Operation, Parameter, readPart } from "./document.ts";
import { type Input, inputsOfBody, inputsOfParameter } from "./inputs.ts";
import { briefly, SchemaConverter } from "./schemas.ts";
import { type SignIn, signInOf } from "./security.ts";

export interface ImportOptions {
  baseUrl: string;
  /** The admin chose `baseUrl`, so it also stands in for an operation's own server. */
  overridesServers: boolean;
  prefix: string;
  hasSecret: boolean;
  /** In place of what the document says. */
  signIn: SignIn | undefined;
}

const PATH_PARAMETER = /\{([^{}]+)\}/g;
const MAX_DETAIL_CHARACTERS = 600;

/** Throws `Inexpressible` if it cannot be one. A schema that is too large written out is tried again in short. */
export function capabilityOf(document: Document, endpoint: Endpoint, options: ImportOptions): NewCapability {
  try {
    return build(document, endpoint, options, new SchemaConverter(document, { compact: false }));
  } catch (error) {
    if (!(error instanceof Inexpressible)) throw error;
    return build(document, endpoint, options, new SchemaConverter(document, { compact: true }));
  }
}

/** From its `operationId`, or else its method and path. One that is too long ends in a hash, to stay apart from the others. */
export function nameOf({ method, path, operation }: Endpoint, prefix: string): string {
  const id = `${prefix} ${field(operation, "operationId") ?? `${method} ${path}`}`;
  const words =
    id
      .replace(/([a-z\d])([A-Z])/g, "$1_$2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = words.join("_").replace(/^\d/, "_$&");
  return name.length > MAX_NAME_CHARACTERS
    ? `${name.slice(0, MAX_NAME_CHARACTERS - 7)}_${hashText(id).slice(0, 6)}`
    : name;
}

export function serverOf({ servers: [server] = [] }: Pick<Operation, "servers">): string | undefined {
  return server?.url.replace(PATH_PARAMETER, (written, name) => server.variables?.[name]?.default ?? written);
}

function build(
  document: Document,
  endpoint: Endpoint,
  options: ImportOptions,
  schemas: SchemaConverter,
): NewCapability {
  const { method, path } = endpoint;
  const operation = readPart(document, endpoint.operation, Operation);
  const common = readPart(document, endpoint.pathItem, Operation);
  if (!HttpMethod.safeParse(method).success) throw new Inexpressible(`${method} requests are not sent`);
  const server = serverOf(operation) ?? serverOf(common) ?? options.baseUrl;
  if (server !== options.baseUrl && !options.overridesServers)
    throw new Inexpressible(`it has a server of its own, ${server}; import it with --only and --base-url`);

  const signIn = options.signIn ?? signInOf(document, operation, options.hasSecret);
  const hasBody = operation.requestBody != null && !isReading(method);
  const body = hasBody ? inputsOfBody(document, operation.requestBody, schemas) : undefined;
  const inputs = named([
    ...parametersOf(document, path, [common, operation])
      .flatMap((parameter) => inputsOfParameter(parameter, schemas))
      .filter(
        (input) => input.place !== signIn?.place || input.field?.toLowerCase() !== signIn.field.toLowerCase(),
      ),
    ...(body?.inputs ?? []),
  ]);

  const fieldsIn = (place: Input["place"], fixed: JsonObject = {}): JsonObject | undefined => {
    const fields = [...inputs]
      .filter(([, input]) => input.place === place)
      .map(([name, input]) => [input.field, `{{${name}}}`]);
    const all = [
      ...fields,
      ...Object.entries(fixed),
      ...(signIn?.place === place ? [[signIn.field, signIn.value]] : []),
    ];
    return all.length > 0 ? Object.fromEntries(all) : undefined;
  };
  const whole = [...inputs].find(([, input]) => input.field === undefined)?.[0];
  const required = [...inputs].filter(([, input]) => input.required).map(([name]) => name);
  return validated({
    name: nameOf(endpoint, options.prefix),
    description: descriptionOf(operation) || `${method} ${path}`,
    parameters: {
      type: "object",
      properties: Object.fromEntries([...inputs].map(([name, input]) => [name, input.schema])),
      required: required.length > 0 ? required : undefined,
      $defs: Object.keys(schemas.definitions).length > 0 ? schemas.definitions : undefined,
    },
    request: {
      method,
      url:
        options.baseUrl.replace(/\/+$/, "") +
        path.replace(PATH_PARAMETER, (_, name) => String(fieldsIn("path")?.[name])),
      query: fieldsIn("query"),
      headers: fieldsIn("headers", body?.type?.includes("+json") ? { "Content-Type": body.type } : {}),
      json: whole ? `{{${whole}}}` : fieldsIn("json"),
      form: fieldsIn("form"),
    },
  });
}

/** An operation's own replace its path's. The path itself says which path parameters there are, whatever is declared. */
function parametersOf(document: Document, path: string, levels: Operation[]): Parameter[] {
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([, name = ""]) => name);
  const declared = levels
    .flatMap(({ parameters }) => parameters ?? [])
    .map((written) => readPart(document, written, Parameter))
    .filter((parameter) => parameter.in !== "path" || inPath.includes(parameter.name));
  const all = [...inPath.map((name) => ({ name, in: "path" })), ...declared];
  return [...new Map(all.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter])).values()];
}

/** Gives each input an argument's name that no other has, and that is not the secret's. */
function named(inputs: Input[]): Map<string, Input> {
  const byName = new Map<string, Input>();
  for (const input of inputs) {
    let name = (input.field ?? "body").replace(/[^\w.-]+/g, "_").replace(/^_+|_+$/g, "") || "value";
    while (byName.has(name) || SECRET_PLACEHOLDERS.includes(name))
      name = `${input.place === "json" ? "body" : input.place}_${name}`;
    byName.set(name, input);
  }
  return byName;
}

function descriptionOf({ summary, description }: Operation): string {
  const parts = new Set([briefly(summary), briefly(description, MAX_DETAIL_CHARACTERS)]);
  return [...parts].filter(Boolean).join("\n");
}

/** As the gateway will see it, with no field left undefined. */
function validated(capability: JsonObject): NewCapability {
  const parsed = NewCapability.safeParse(JSON.parse(JSON.stringify(capability)), { reportInput: true });
  if (parsed.success) return parsed.data;
  throw new Inexpressible(describeIssue(parsed.error).message.replace(/\.$/, ""));
}
