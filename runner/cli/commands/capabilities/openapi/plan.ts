import picomatch from "picomatch";
import { field } from "../../../../../shared/json.ts";
import { didYouMean } from "../../../../../shared/suggest.ts";
import type { NewCapability } from "../../../../../shared/wire/capabilities.ts";
import { RequestTemplate } from "../../../../../shared/wire/request-template.ts";
import { UsageError } from "../../../../config/errors.ts";
import { capabilityOf, type ImportOptions, nameOf, serverOf } from "./capability.ts";
import { type Document, type Endpoint, endpointsOf, Inexpressible } from "./document.ts";

export interface Plan {
  origin: string;
  capabilities: NewCapability[];
  skipped: { name: string; reason: string }[];
}

export interface PlanOptions extends Partial<Omit<ImportOptions, "overridesServers">> {
  /** Globs of capabilities' names, operation ids or tags. */
  only?: string[];
}

/** What importing a document would add, and what it would leave out and why. */
export function planImport(
  document: Document,
  { only, baseUrl, prefix = "", hasSecret = false, signIn }: PlanOptions,
): Plan {
  const options = {
    baseUrl: baseUrlOf(document, baseUrl),
    overridesServers: baseUrl !== undefined,
    prefix,
    hasSecret,
    signIn,
  };
  const plan: Plan = { origin: new URL(options.baseUrl).origin, capabilities: [], skipped: [] };
  for (const endpoint of chosen(endpointsOf(document), only, prefix)) {
    const name = nameOf(endpoint, prefix);
    try {
      if (plan.capabilities.some((earlier) => earlier.name === name))
        throw new Inexpressible("an earlier operation has the same name");
      plan.capabilities.push(capabilityOf(document, endpoint, options));
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      plan.skipped.push({ name, reason: `${endpoint.method} ${endpoint.path}: ${error.message}.` });
    }
  }
  return plan;
}

function baseUrlOf(document: Document, given: string | undefined): string {
  const url = RequestTemplate.shape.url.safeParse(given ?? serverOf(document));
  if (url.success) return url.data;
  throw new UsageError(
    given === undefined
      ? "The file gives no full URL for its server. Give one with --base-url."
      : `That base URL will not do: ${url.error.issues[0]?.message}.`,
  );
}

function chosen(endpoints: Endpoint[], globs: string[] | undefined, prefix: string): Endpoint[] {
  if (globs === undefined) return endpoints;
  const labelsOf = (endpoint: Endpoint): string[] =>
    [
      nameOf(endpoint, prefix),
      nameOf(endpoint, ""),
      field(endpoint.operation, "operationId"),
      field(endpoint.operation, "tags"),
    ]
      .flat()
      .filter((label) => typeof label === "string");
  const found = globs.flatMap((glob) => {
    const matches = picomatch(glob, { nocase: true, bash: true });
    const some = endpoints.filter((endpoint) => labelsOf(endpoint).some((label) => matches(label)));
    if (some.length > 0) return some;
    const hint = didYouMean(glob, new Set(endpoints.flatMap(labelsOf))) || " --dry-run lists them.";
    throw new UsageError(`No operation or tag matches "${glob}".${hint}`);
  });
  return [...new Set(found)];
}
