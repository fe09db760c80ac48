import * as z from "zod";
import { field } from "../../../../../shared/json.ts";
import { type Document, Inexpressible, type Operation, readPart } from "./document.ts";

/** Where a request carries the secret. */
export interface SignIn {
  place: "headers" | "query";
  field: string;
  value: string;
}

const BEARER: SignIn = { place: "headers", field: "Authorization", value: "Bearer {{secret}}" };
const BASIC: SignIn = { place: "headers", field: "Authorization", value: "Basic {{secret_base64}}" };

const Scheme = z.object({
  type: z.string(),
  scheme: z.string().optional(),
  in: z.string().optional(),
  name: z.string().optional(),
});

/** Reads `bearer`, `basic`, `header:NAME`, `query:NAME` or `cookie:NAME`. */
export function parseSignIn(text: string): SignIn | undefined {
  const [, place, name] = /^(header|query|cookie):(.+)$/.exec(text) ?? [];
  if (name === undefined) return text === "bearer" ? BEARER : text === "basic" ? BASIC : undefined;
  if (place === "cookie") return { place: "headers", field: "Cookie", value: `${name}={{secret}}` };
  return { place: place === "query" ? "query" : "headers", field: name, value: "{{secret}}" };
}

/** The first of an operation's ways to sign in that one secret can serve. Undefined where it needs none. */
export function signInOf(document: Document, operation: Operation, hasSecret: boolean): SignIn | undefined {
  const ways = (operation.security ?? document.security ?? []).map(Object.keys);
  const isOptional = ways.length === 0 || ways.some((schemes) => schemes.length === 0);
  const [usable] = ways.flatMap(
    ([only, ...more]) => (only && more.length === 0 && ofScheme(document, only)) || [],
  );
  if (isOptional) return hasSecret ? usable : undefined;
  if (usable) return usable;
  const named = ways.map((schemes) => schemes.join(" with ")).join(", or ");
  throw new Inexpressible(`it signs in by ${named}, which one secret cannot do; see --auth`);
}

function ofScheme(document: Document, name: string): SignIn | undefined {
  const written = field(field(document.components, "securitySchemes"), name);
  if (written === undefined) return undefined;
  const scheme = readPart(document, written, Scheme);
  if (scheme.type === "apiKey") return parseSignIn(`${scheme.in}:${scheme.name}`);
  if (scheme.type === "http") return parseSignIn(scheme.scheme?.toLowerCase() ?? "");
  // The secret is then an access token that the admin has got by other means.
  return scheme.type === "oauth2" || scheme.type === "openIdConnect" ? BEARER : undefined;
}
