import { type Command, InvalidArgumentError } from "commander";
import { CapabilityDetails, type NewCapability } from "../../../../shared/wire/capabilities.ts";
import { isReading, needsSecret } from "../../../../shared/wire/request-template.ts";
import { type Api, GatewayError } from "../../../client/api.ts";
import { readDataFile } from "../../../config/data-file.ts";
import { UsageError } from "../../../config/errors.ts";
import { print, printJson, tell } from "../../../terminal/output.ts";
import { type Column, renderTable } from "../../../terminal/table.ts";
import type { JsonFlag } from "../../listing.ts";
import { readSecret, type SecretFlags } from "../../secret-flags.ts";
import { openApi } from "../../session.ts";
import { readDocument } from "./openapi/document.ts";
import { type Plan, planImport } from "./openapi/plan.ts";
import { parseSignIn, type SignIn } from "./openapi/security.ts";

interface ImportFlags extends JsonFlag, SecretFlags {
  baseUrl?: string;
  prefix?: string;
  only?: string[];
  auth?: SignIn;
  dryRun?: boolean;
}

const AUTH_FORMS = "bearer, basic, header:NAME, query:NAME or cookie:NAME";

const COLUMNS: Column<NewCapability>[] = [
  { title: "name", cell: ({ name }) => name },
  { title: "effect", cell: ({ request }) => (request && isReading(request.method) ? "read" : "write") },
  { title: "request", cell: ({ request }) => `${request?.method} ${request?.url}` },
];

export function defineImport(command: Command): void {
  command
    .option("--base-url <url>", "where the API is, in place of the file's first server")
    .option("--prefix <word>", "put this before each name")
    .option(
      "--only <list>",
      "these names, operation ids or tags, with commas between; * matches anything",
      globs,
    )
    .option("--auth <how>", `where the secret goes, if not as the file says: ${AUTH_FORMS}`, signIn)
    .option("--dry-run", "show what would be added, and add nothing")
    .action(importFile);
}

async function importFile(file: string, flags: ImportFlags): Promise<void> {
  const document = readDocument(readDataFile(file), file);
  const secret = await readSecret(flags);
  const planned = planImport(document, { ...flags, signIn: flags.auth, hasSecret: secret !== undefined });
  const { capabilities } = planned;
  if (secret !== undefined && capabilities.length > 0 && !capabilities.some(needsSecret))
    throw new UsageError(`${file} does not say where a secret goes. Add --auth ${AUTH_FORMS}.`);
  const plan = flags.dryRun ? planned : await carryOut(planned, await openApi("admin"), secret);

  for (const { name, reason } of plan.skipped) tell(`Skipped ${name}. ${reason}`);
  if (plan.capabilities.length === 0) throw new UsageError(`Nothing in ${file} could be imported.`);
  if (flags.json) printJson(plan);
  else print(renderTable(plan.capabilities, COLUMNS));
  const verb = flags.dryRun ? "Would add" : "Added";
  tell(`${verb} ${plan.capabilities.length} for ${plan.origin}, and skipped ${plan.skipped.length}.`);
}

/** Importing again replaces what the last import made, but nothing of another service's that has the same name. */
async function carryOut(plan: Plan, admin: Api, secret: string | undefined): Promise<Plan> {
  const existing = new Map(
    (await admin.list("/v1/capabilities", CapabilityDetails)).map((one) => [one.name, one]),
  );
  const lacking = plan.capabilities.find((one) => needsSecret(one) && !existing.get(one.name)?.has_secret);
  if (lacking && secret === undefined)
    throw new UsageError(`${lacking.name} needs a secret. Give it with --secret-env or --secret-stdin.`);

  const done: Plan = { ...plan, capabilities: [], skipped: [...plan.skipped] };
  for (const capability of plan.capabilities) {
    const { name } = capability;
    const earlier = existing.get(name);
    const body = {
      ...capability,
      aliases: earlier?.aliases,
      secret: needsSecret(capability) ? secret : undefined,
    };
    const reason =
      earlier && earlier.origin !== plan.origin
        ? "Another capability has that name. Use --prefix, or remove that one."
        : await refusalOf(admin.send("POST /v1/capabilities", CapabilityDetails, { body }));
    if (reason) done.skipped.push({ name, reason });
    else done.capabilities.push(capability);
  }
  return done;
}

/** What the gateway has against this one capability. A fault that the next would meet too is thrown. */
async function refusalOf(saving: Promise<unknown>): Promise<string | undefined> {
  try {
    await saving;
    return undefined;
  } catch (error) {
    if (error instanceof GatewayError && error.code === "invalid_request" && error.param !== "secret")
      return error.message;
    throw error;
  }
}

/** A tag can have spaces in it. */
function globs(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .split(",")
      .map((glob) => glob.trim())
      .filter(Boolean),
  ];
}

function signIn(text: string): SignIn {
  const parsed = parseSignIn(text);
  if (parsed) return parsed;
  throw new InvalidArgumentError(`Give ${AUTH_FORMS}.`);
}
