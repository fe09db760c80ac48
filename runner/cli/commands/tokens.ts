import { type Command, Option } from "commander";
import { formatTime } from "../../../shared/figures.ts";
import { writeInvitation } from "../../../shared/invitation.ts";
import { formatUsd } from "../../../shared/money.ts";
import { didYouMean } from "../../../shared/suggest.ts";
import { Model } from "../../../shared/wire/models.ts";
import { CreatedToken, type NewToken, Role, stateOf, TokenStatus } from "../../../shared/wire/tokens.ts";
import type { Api } from "../../client/api.ts";
import { apiAs } from "../../client/connection.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { type Column, renderFields } from "../../terminal/table.ts";
import { findToken } from "../find-token.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { openApi, openConnection } from "../session.ts";
import { addTokenFlags, type TokenFlags, toNewTokenSettings, toTokenPatch } from "./tokens/flags.ts";
import { makeTeammate } from "./tokens/invite.ts";

const COLUMNS: Column<TokenStatus>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "name", cell: ({ name }) => name, maxWidth: 40 },
  { title: "role", cell: ({ role }) => role },
  { title: "policy", cell: (token) => (token.role === "agent" ? token.policy : "") },
  {
    title: "spent",
    cell: (token) => (token.role === "agent" ? formatUsd(token.spent_usd) : ""),
    right: true,
  },
  { title: "budget", cell: (token) => (token.role === "agent" ? budgetOf(token) : "") },
  { title: "state", cell: (token) => stateOf(token, Date.now()) },
];

export function define(command: Command): void {
  defineList(command, "List the tokens and what they have spent").action(list);
  command
    .command("show [token]")
    .description("Show a token, by id or name; with neither, your own")
    .option(...JSON_FLAG)
    .action(show);
  addTokenFlags(
    command
      .command("create <name>")
      .description("Make a token, and print its secret this once")
      .addOption(new Option("--role <role>", "what it can do").choices(Role.options).default("agent"))
      .addOption(
        new Option(
          "--for <use>",
          "app: an ordinary application, whose tool calls are recorded but never held",
        )
          .choices(["app"])
          .conflicts(["role", "policy"]),
      ),
  )
    .option(...JSON_FLAG)
    .action(create);
  addTokenFlags(
    command
      .command("invite <name>")
      .description("Give a teammate one login: an agent token, and an approver token for it"),
  )
    .option(...JSON_FLAG)
    .action(invite);
  addTokenFlags(command.command("update <token>").description("Change a token's budget or limits"))
    .option("--name <name>", "a new name")
    .option(...JSON_FLAG)
    .action(update);
  command
    .command("revoke <token>")
    .description("Stop a token from working, at once and for good")
    .option(...JSON_FLAG)
    .action(revoke);
}

async function list({ json }: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const tokens = await admin.list("/v1/tokens", TokenStatus);
  printList(tokens, {
    json,
    columns: COLUMNS,
    empty: `No tokens yet. Make one: ${hint("tokens", "create", "NAME", "--budget", "10")}`,
  });
}

async function show(wanted: string | undefined, flags: JsonFlag): Promise<void> {
  const connection = await openConnection();
  const token =
    wanted === undefined
      ? await apiAs(connection, "agent", "approver", "admin").send("GET /v1/me", TokenStatus)
      : await findToken(apiAs(connection, "admin"), wanted);
  printResult(token, flags, describe(token));
}

async function create(
  name: string,
  flags: TokenFlags & JsonFlag & { role: Role; for?: "app" },
): Promise<void> {
  const connection = await openConnection();
  const body: NewToken = {
    ...toNewTokenSettings(flags),
    name,
    role: flags.role,
    ...(flags.for && { policy: "observe" }),
  };
  const admin = apiAs(connection, "admin");
  await warnOfUnknownModels(admin, flags);
  const named = await admin.list("/v1/tokens", TokenStatus, { name });
  const created = await admin.send("POST /v1/tokens", CreatedToken, { body });
  const twin = named.find(({ revoked_at }) => revoked_at === null);
  if (twin)
    tell(`${twin.id} is named "${name}" too. Until one is revoked or renamed, commands need their ids.`);
  if (flags.json) return printJson(created);
  tell(
    `${describe(created)}\n\nUse it with the base URL ${connection.url}/v1. Its secret is shown only this once:`,
  );
  // Alone on stdout, so that `$(gatehouse tokens create ci)` is the token.
  print(created.token);
}

async function invite(name: string, flags: TokenFlags & JsonFlag): Promise<void> {
  const connection = await openConnection();
  const { url, embedded } = connection;
  const admin = apiAs(connection, "admin");
  await warnOfUnknownModels(admin, flags);
  const { agent, approver } = await makeTeammate(admin, name, flags);
  const invitation = writeInvitation([agent.token, approver.token]);
  if (embedded) tell(`The embedded gateway serves only this machine. For a team: ${hint("deploy")}`);
  if (flags.json) return printJson({ url, invitation, agent, approver });
  tell(
    `${describe(agent)}\n\nHave ${name} run \`gatehouse login ${url}\` and paste this invitation. It is secret, and shown only this once:`,
  );
  print(invitation);
}

async function update(wanted: string, flags: TokenFlags & JsonFlag & { name?: string }): Promise<void> {
  const body = { ...toTokenPatch(flags), name: flags.name };
  if (Object.values(body).every((value) => value === undefined)) {
    throw new UsageError("Say what to change, such as --budget 20. Add --help to see every setting.");
  }
  const admin = await openApi("admin");
  const { id } = await findToken(admin, wanted);
  await warnOfUnknownModels(admin, flags);
  const token = await admin.send(`PATCH /v1/tokens/${id}`, TokenStatus, { body });
  printResult(token, flags, describe(token));
}

async function revoke(wanted: string, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const { id } = await findToken(admin, wanted);
  const token = await admin.send(`DELETE /v1/tokens/${id}`, TokenStatus);
  printResult(token, flags, `Revoked ${token.name} (${token.id}).`);
}

/** Only a warning, since the model may be added later. */
async function warnOfUnknownModels(admin: Api, { models }: TokenFlags): Promise<void> {
  if (!models) return;
  const known = (await admin.list("/v1/models", Model)).map(({ id }) => id);
  for (const id of models.filter((name) => !known.includes(name)))
    tell(`There is no model "${id}" yet.${didYouMean(id, known)}`);
}

function describe(token: TokenStatus): string {
  return renderFields({
    Id: token.id,
    Name: token.name,
    Role: token.role,
    State: stateOf(token, Date.now()),
    Owner: token.owner,
    ...(token.role === "agent" && {
      Policy: token.policy,
      Budget: budgetOf(token),
      Spent:
        formatUsd(token.spent_usd) + (token.held_usd > 0 ? `, and ${formatUsd(token.held_usd)} held` : ""),
      Resets: token.resets_at && `${formatTime(token.resets_at)} UTC`,
      Models: token.models?.join(", "),
      Rate: token.rpm === null ? null : `${token.rpm} a minute`,
      Workspace: token.workspace,
      Sandbox: token.sandbox,
    }),
    Expires: token.expires_at && `${formatTime(token.expires_at)} UTC`,
  });
}

function budgetOf({ budget_usd, budget_period }: TokenStatus): string {
  if (budget_usd === null) return "no limit";
  return `${formatUsd(budget_usd)} ${{ total: "in all", daily: "a day", monthly: "a month" }[budget_period]}`;
}
