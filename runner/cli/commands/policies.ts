import { readdirSync } from "node:fs";
import { basename, extname } from "node:path";
import type { Command } from "commander";
import { countOf } from "../../../shared/figures.ts";
import { matchesName, readGlob } from "../../../shared/globs.ts";
import { isJsonObject } from "../../../shared/json.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import { Policy, type Rule } from "../../../shared/wire/policies.ts";
import { GatewayError } from "../../client/api.ts";
import { readDataFile } from "../../config/data-file.ts";
import { UsageError } from "../../config/errors.ts";
import { shellQuote } from "../../config/hints.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { type Column, renderFields, renderTable } from "../../terminal/table.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { openApi } from "../session.ts";
import { defineCheck } from "./policies/check.ts";

const COLUMNS: Column<Policy>[] = [
  { title: "policy", cell: ({ id }) => id },
  { title: "version", cell: ({ version }) => String(version), right: true },
  { title: "extends", cell: (policy) => (policy.built_in ? "(built in)" : policy.extends) },
  { title: "rules", cell: ({ rules }) => String(rules.length), right: true },
  { title: "description", cell: ({ description }) => description, maxWidth: 80 },
];

const RULE_COLUMNS: Column<Rule>[] = [
  {
    title: "verdict",
    cell: ({ verdict, separate_approver }) => (separate_approver ? "ask another" : verdict),
  },
  { title: "capability", cell: ({ capability }) => capability },
  {
    title: "matches",
    cell: ({ argv, path, origin }) => argv?.map(shellQuote).join(" ") ?? path ?? origin ?? "every call",
  },
  { title: "lifts", cell: ({ lifts }) => lifts ?? "" },
  { title: "reason", cell: ({ reason }) => reason },
];

export function define(command: Command): void {
  defineList(command, "List the policies").action(list);
  command
    .command("show <id>")
    .description("Show a policy's rules")
    .option(...JSON_FLAG)
    .action(show);
  command
    .command("add <file>")
    .description("Save a policy from a TOML or JSON file, or replace one")
    .option(...JSON_FLAG)
    .action(add);
  command
    .command("remove <id>")
    .description("Remove a policy that no token uses")
    .option(...JSON_FLAG)
    .action(remove);
  defineCheck(command);
}

async function list({ json }: JsonFlag): Promise<void> {
  const api = await openApi("admin", "approver", "agent");
  printList(await api.list("/v1/policies", Policy), {
    json,
    columns: COLUMNS,
    empty: "There are no policies.",
  });
}

async function show(id: string, { json }: JsonFlag): Promise<void> {
  const api = await openApi("admin", "approver", "agent");
  const policy = await api.send(`GET /v1/policies/${encodeURIComponent(id)}`, Policy);
  if (json) return printJson(policy);
  const { version, built_in, description, rules } = policy;
  print(
    renderFields({
      Policy: id,
      Version: String(version),
      Extends: built_in ? null : policy.extends,
      About: description,
    }),
  );
  if (rules.length > 0) print(`\n${renderTable(rules, RULE_COLUMNS)}`);
}

async function add(file: string, flags: JsonFlag): Promise<void> {
  const written = readDataFile(file);
  if (!isJsonObject(written) || Object.keys(written).length === 0)
    throw new UsageError(`${file} holds no policy. Give it an id and rules.`);
  // What `show --json` adds is left out, so that its output can be edited and saved again.
  const { version: _version, built_in: _builtIn, ...definition } = written;
  const body = { id: basename(file, extname(file)), ...definition };
  const admin = await openApi("admin");
  const policy = await admin.send("POST /v1/policies", Policy, { body }).catch((error: unknown) => {
    if (!(error instanceof GatewayError && error.code === "invalid_request")) throw error;
    const isOfName = error.param === "id" && !("id" in definition);
    const advice = isOfName ? " With no id in the file, its name is used." : "";
    throw new UsageError(`${file}: ${error.message}${advice}`);
  });
  const saved = `Saved ${policy.id}, version ${policy.version}, with ${countOf(policy.rules.length, "rule")}.`;
  printResult(policy, flags, `${saved} A token takes it with --policy ${policy.id}.`);
  for (const [place, { path }] of policy.rules.entries())
    if (path !== undefined && looksMisrooted(path))
      tell(
        `Rule ${place + 1}: ${path} is an absolute path, and leads nowhere on this machine. For one in the workspace, write ${path.slice(1)}`,
      );
}

/** In .gitignore a leading "/" means the project's root. A rule that was written so would never match. */
function looksMisrooted(path: string): boolean {
  if (!path.startsWith("/")) return false;
  const roots = readdirSync("/");
  return readGlob(path).every(
    ([, top]) => top !== undefined && !roots.some((name) => matchesName(top, name)),
  );
}

async function remove(id: string, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  printResult(
    await admin.send(`DELETE /v1/policies/${encodeURIComponent(id)}`, Deleted),
    flags,
    `Removed ${id}.`,
  );
}
