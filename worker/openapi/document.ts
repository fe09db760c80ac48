import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiOverride,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
} from "zod-openapi";
import { VERSION } from "../../shared/version.ts";
import { ERROR_CODES, ErrorBody, type ErrorCode } from "../../shared/wire/errors.ts";
import { COMPONENTS } from "./components.ts";
import { ANY_ROLE, type Operation, type Operations } from "./operation.ts";
import { APPROVALS } from "./operations/approvals.ts";
import { CHANNELS } from "./operations/channels.ts";
import { CHAT } from "./operations/chat.ts";
import { GATE } from "./operations/gate.ts";
import { LEDGER } from "./operations/ledger.ts";
import { MODELS } from "./operations/models.ts";
import { RUNS } from "./operations/runs.ts";
import { SERVICE } from "./operations/service.ts";
import { TOKENS } from "./operations/tokens.ts";
import { WEBHOOKS } from "./operations/webhooks.ts";

const SECTIONS: Record<string, Operations> = {
  Chat: CHAT,
  "Models and providers": MODELS,
  Tokens: TOKENS,
  "Capabilities and policies": GATE,
  Runs: RUNS,
  Approvals: APPROVALS,
  Channels: CHANNELS,
  Webhooks: WEBHOOKS,
  Ledger: LEDGER,
  Service: SERVICE,
};

const JSON_TYPE = "application/json";

// The library's own `components.schemas` would read each one as an answer too, which a transform cannot be.
for (const [id, schema] of Object.entries(COMPONENTS)) z.globalRegistry.add(schema, { ...schema.meta(), id });

export const DOCUMENT = createDocument(
  {
    openapi: "3.1.0",
    info: {
      title: "Gatehouse",
      version: VERSION,
      description:
        "A model gateway, a gate for tool calls and a ledger. What a token may not see answers 404, as if it did not exist.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    tags: Object.keys(SECTIONS).map((name) => ({ name })),
    paths: describePaths(),
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  },
  { override: tidy },
);

function describePaths(): ZodOpenApiPathsObject {
  const paths: ZodOpenApiPathsObject = {};
  for (const [tag, operations] of Object.entries(SECTIONS)) {
    for (const [route, operation] of Object.entries(operations)) {
      const [method = "", path = ""] = route.split(" ");
      paths[path] = { ...paths[path], [method.toLowerCase()]: { tags: [tag], ...describe(path, operation) } };
    }
  }
  return paths;
}

function describe(path: string, operation: Operation): ZodOpenApiOperationObject {
  const { id, summary, notes, roles, query, headers, body, status = 200 } = operation;
  const placeholders = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  return {
    operationId: id,
    summary,
    description: [notes, roles.length > 0 ? `Roles: ${roles.join(", ")}.` : "It takes no token."]
      .filter(Boolean)
      .join("\n\n"),
    security: roles.map((role) => ({ token: [role] })),
    requestParams: {
      path: z.object(Object.fromEntries(placeholders)),
      ...(query && { query }),
      ...(headers && { header: headers }),
    },
    requestBody: body && { required: true, content: { [JSON_TYPE]: { schema: body } } },
    responses: { [status]: describeAnswer(operation), ...describeErrors(errorsOf(operation)) },
  };
}

function describeAnswer({ answer, streams, answerHeaders, status }: Operation): ZodOpenApiResponseObject {
  const forms = Object.entries({ ...(answer && { [JSON_TYPE]: answer }), ...streams });
  return {
    description: `${status === 201 ? "Created" : "OK"}.${streams ? " A stream's schema is that of one event or line." : ""}`,
    headers: answerHeaders,
    content: Object.fromEntries(forms.map(([mediaType, schema]) => [mediaType, { schema }])),
  };
}

function errorsOf({ roles, query, body, errors = [] }: Operation): Set<ErrorCode> {
  const codes = new Set<ErrorCode>([...errors, "internal_error", "not_configured"]);
  if (query || body) codes.add("invalid_request");
  if (body) codes.add("request_too_large");
  if (roles.length > 0) codes.add("invalid_token");
  if (roles.length > 0 && roles.length < ANY_ROLE.length) codes.add("forbidden");
  return codes;
}

function describeErrors(codes: Set<ErrorCode>): Record<string, ZodOpenApiResponseObject> {
  const byStatus = Map.groupBy(codes, (code) => ERROR_CODES[code].status);
  return Object.fromEntries(
    [...byStatus].map(([status, alike]) => [
      status,
      {
        description: alike.map((code) => `\`${code}\``).join(", "),
        headers: status === 429 ? z.object({ "retry-after": z.int().describe("In seconds.") }) : undefined,
        content: { [JSON_TYPE]: { schema: ErrorBody } },
      },
    ]),
  );
}

/** Takes out what zod writes that would only hinder a reader, or a generated client. */
function tidy({ jsonSchema: schema, io }: Parameters<ZodOpenApiOverride>[0]): void {
  // A later version may add fields to an answer.
  if (io === "output" && schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.format === "date" || schema.format === "date-time") delete schema.pattern;
  if (schema.format === "starts_with") delete schema.format;
}
