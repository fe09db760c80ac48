import type { Command } from "commander";
import { isJsonObject } from "../../../shared/json.ts";
import { CapabilityDetails, type CapabilityPatch } from "../../../shared/wire/capabilities.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import type { Api } from "../../client/api.ts";
import { readDataFile } from "../../config/data-file.ts";
import { UsageError } from "../../config/errors.ts";
import { print, printJson } from "../../terminal/output.ts";
import { safeText } from "../../terminal/safe-text.ts";
import type { Column } from "../../terminal/table.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { readSecret, type SecretFlags, withSecretFlags } from "../secret-flags.ts";
import { openApi } from "../session.ts";
import { defineImport } from "./capabilities/import.ts";

const COLUMNS: Column<CapabilityDetails>[] = [
  { title: "name", cell: ({ name }) => name },
  { title: "effect", cell: ({ effect, enabled }) => (enabled ? effect : "disabled") },
  { title: "runs in", cell: ({ runs_in }) => runs_in },
  { title: "description", cell: ({ description }) => description.replace(/\s+/g, " "), maxWidth: 70 },
];

export function define(command: Command): void {
  const subcommand = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option(...JSON_FLAG);
  defineList(command, "List what an agent can propose").action((flags: JsonFlag) => list(undefined, flags));
  subcommand("search <words...>", "Find capabilities, best match first").action(
    (words: string[], flags: JsonFlag) => list(words.join(" "), flags),
  );
  subcommand("show <name>", "Show one, with its arguments").action(show);
  withSecretFlags(subcommand("add <file>", "Add or replace one, from a TOML, JSON or YAML file")).action(add);
  defineImport(withSecretFlags(subcommand("import <file>", "Add the operations of an OpenAPI 3 file")));
  subcommand("describe <name> <text>", "Change what the model is told of one").action(
    (name: string, description: string, flags: JsonFlag) => change(name, { description }, flags, "Changed"),
  );
  subcommand("enable <name>", "Let agents use one again").action((name: string, flags: JsonFlag) =>
    change(name, { enabled: true }, flags, "Enabled"),
  );
  subcommand("disable <name>", "Take one out of new runs, and deny calls to it").action(
    (name: string, flags: JsonFlag) => change(name, { enabled: false }, flags, "Disabled"),
  );
  subcommand("remove <name>", "Remove one and its secret").action(remove);
}

async function list(q: string | undefined, { json }: JsonFlag): Promise<void> {
  const api = await asAnyone();
  const capabilities = await api.list("/v1/capabilities", CapabilityDetails, { q });
  const empty = q === undefined ? "This token's policy allows no capability." : "No capability matches.";
  printList(capabilities, { json, columns: COLUMNS, empty });
}

async function show(name: string, { json }: JsonFlag): Promise<void> {
  const api = await asAnyone();
  const capability = await api.send(`GET ${pathOf(name)}`, CapabilityDetails);
  if (json) return printJson(capability);
  const { description, effect, origin, enabled, aliases = [], parameters, request, has_secret } = capability;
  const lines = [
    `${name}${enabled ? "" : " (disabled)"}: ${description}`,
    `Effect: ${effect}`,
    origin
      ? `Sent by the Worker to ${origin}${has_secret ? ", with a stored secret" : ""}`
      : "Run by the client",
    aliases.length > 0 && `Aliases: ${aliases.map((alias) => alias.name).join(", ")}`,
    `Arguments: ${JSON.stringify(parameters, null, 2)}`,
    request && `Request: ${JSON.stringify(request, null, 2)}`,
  ];
  print(safeText(lines.filter(Boolean).join("\n")));
}

async function add(file: string, flags: JsonFlag & SecretFlags): Promise<void> {
  const written = readDataFile(file);
  if (!isJsonObject(written))
    throw new UsageError(`${file} should hold one capability, with a name and a description.`);
  if ("openapi" in written)
    throw new UsageError(`${file} is an OpenAPI file. Use \`capabilities import\` for it.`);
  if ("secret" in written)
    throw new UsageError(`Keep the secret out of ${file}. Give it with --secret-env or --secret-stdin.`);
  const body = { ...written, secret: await readSecret(flags) };
  const admin = await openApi("admin");
  const added = await admin.send("POST /v1/capabilities", CapabilityDetails, { body });
  const where = added.origin ? `, which the Worker sends to ${added.origin}` : "";
  printResult(added, flags, `Added ${added.name} (${added.enabled ? added.effect : "disabled"})${where}.`);
}

async function change(name: string, body: CapabilityPatch, flags: JsonFlag, verb: string): Promise<void> {
  const admin = await openApi("admin");
  const changed = await admin.send(`PATCH ${pathOf(name)}`, CapabilityDetails, { body });
  printResult(changed, flags, `${verb} ${name}.`);
}

async function remove(name: string, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  printResult(await admin.send(`DELETE ${pathOf(name)}`, Deleted), flags, `Removed ${name}.`);
}

function pathOf(name: string): `/${string}` {
  return `/v1/capabilities/${encodeURIComponent(name)}`;
}

function asAnyone(): Promise<Api> {
  return openApi("admin", "agent", "approver");
}
