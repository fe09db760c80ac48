import type { Command } from "commander";
import { Channel, type NewChannel } from "../../../shared/wire/channels.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { apiAs, type Connection, findApi } from "../../client/connection.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import type { Column } from "../../terminal/table.ts";
import { findToken } from "../find-token.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { readSecret, type SecretFlags, withSecretFlags } from "../secret-flags.ts";
import { openApi, openConnection } from "../session.ts";
import { findChannel } from "./channels/find-channel.ts";
import { definePeople } from "./channels/people.ts";

const COLUMNS: Column<Channel>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "kind", cell: ({ kind }) => kind },
  { title: "bot", cell: ({ bot }) => `@${bot}` },
  { title: "mode", cell: ({ mode }) => mode },
  { title: "token", cell: ({ token_id }) => token_id },
];

export function define(command: Command): void {
  defineList(command, "List the channels").action(list);
  withSecretFlags(command.command("add"))
    .description("Add a Telegram bot, or change its token or mode. The secret is the token from BotFather")
    .option("--token <token>", "the agent token that it belongs to, by id or name (default: your own)")
    .option("--polling", "fetch updates from Telegram (the default for an embedded gateway)")
    .option("--public-url <url>", "where Telegram's webhook reaches the gateway (default: where you do)")
    .option("--base-url <url>", "where the Bot API is (default: Telegram's own)")
    .option(...JSON_FLAG)
    .action(add);
  definePeople(command);
  command
    .command("remove <channel>")
    .description("Remove a channel, with its bot's token, its people and their waiting messages")
    .option(...JSON_FLAG)
    .action(remove);
}

async function list({ json }: JsonFlag): Promise<void> {
  const api = await openApi("admin", "approver", "agent");
  const channels = await api.list("/v1/channels", Channel);
  printList(channels, {
    json,
    columns: COLUMNS,
    empty: `There are no channels. Add one: ${hint("channels", "add")}`,
  });
}

interface AddFlags extends JsonFlag, SecretFlags {
  token?: string;
  polling?: boolean;
  publicUrl?: string;
  baseUrl?: string;
}

async function add(flags: AddFlags): Promise<void> {
  if (flags.polling && flags.publicUrl)
    throw new UsageError("--public-url is for a webhook, so not with --polling.");
  const bot_token = (await readSecret(flags)) ?? (await askForBotToken());
  const connection = await openConnection();
  const isPolling = flags.polling || (connection.embedded && flags.publicUrl === undefined);
  const body: NewChannel = {
    token_id: await agentOf(connection, flags.token),
    bot_token,
    mode: isPolling ? "polling" : "webhook",
    base_url: flags.baseUrl,
    public_url: flags.publicUrl,
  };
  const channel = await apiAs(connection, "admin").send("POST /v1/channels", Channel, { body });
  printResult(channel, flags, `Added @${channel.bot} as ${channel.id}, by ${channel.mode}.`);
  tell(`Pair yourself: ${hint("channels", "pair", channel.id, "--approver")}`);
}

async function remove(wanted: string, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const { id, bot } = await findChannel(admin, wanted);
  printResult(await admin.send(`DELETE /v1/channels/${id}`, Deleted), flags, `Removed @${bot}.`);
}

async function askForBotToken(): Promise<string> {
  if (hasTerminal())
    return (await import("../../terminal/questions.ts")).askSecret("The bot's token, from @BotFather");
  throw new UsageError("Give the bot's token, from @BotFather, with --secret-env or --secret-stdin.");
}

async function agentOf(connection: Connection, wanted: string | undefined): Promise<string> {
  if (wanted !== undefined) return (await findToken(apiAs(connection, "admin"), wanted)).id;
  const own = findApi(connection, "agent");
  if (own) return (await own.send("GET /v1/me", TokenStatus)).id;
  throw new UsageError(
    "You have no agent token here. Name the one that the channel belongs to with --token.",
  );
}
