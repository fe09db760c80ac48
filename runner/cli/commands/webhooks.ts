import type { Command } from "commander";
import { formatTime } from "../../../shared/figures.ts";
import { didYouMean } from "../../../shared/suggest.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import {
  CreatedWebhook,
  type NewWebhook,
  NoticeType,
  type Webhook,
  WebhookStatus,
} from "../../../shared/wire/webhooks.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { tell } from "../../terminal/output.ts";
import type { Column } from "../../terminal/table.ts";
import { findToken } from "../find-token.ts";
import { commaList } from "../flags.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { openApi } from "../session.ts";

const TYPES = NoticeType.options;

const COLUMNS: Column<WebhookStatus>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "to", cell: ({ origin }) => origin },
  {
    title: "events",
    cell: ({ events }) => (TYPES.every((type) => events.includes(type)) ? "all" : events.join()),
  },
  { title: "token", cell: ({ token_id }) => token_id ?? "all" },
  { title: "waiting", cell: ({ waiting }) => String(waiting), right: true },
  { title: "given up", cell: ({ given_up }) => String(given_up), right: true },
  { title: "last try", cell: describeLastTry },
];

export function define(command: Command): void {
  defineList(command, "List the webhooks, and how their deliveries stand").action(list);
  command
    .command("add <url>")
    .description("Have events posted to a URL, and print the secret that signs them")
    .option("--events <types>", `only these, with commas between: ${TYPES.join(", ")}`, commaList)
    .option("--token <token>", "only this token's events, by id or name")
    .option(...JSON_FLAG)
    .action(add);
  command
    .command("remove <id>")
    .description("Remove a webhook, with its undelivered events")
    .option(...JSON_FLAG)
    .action(remove);
}

async function list({ json }: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const webhooks = await admin.list("/v1/webhooks", WebhookStatus);
  const empty = `There are no webhooks. Add one: ${hint("webhooks", "add", "URL")}`;
  printList(webhooks, { json, columns: COLUMNS, empty });
}

async function add(url: string, flags: JsonFlag & { events?: string[]; token?: string }): Promise<void> {
  const events = flags.events?.map(readType);
  const admin = await openApi("admin");
  const token_id = flags.token === undefined ? null : (await findToken(admin, flags.token)).id;
  const body: NewWebhook = { url, events, token_id };
  const webhook = await admin.send("POST /v1/webhooks", CreatedWebhook, { body });
  tell(`Added ${webhook.id}. Its signing secret is shown only now.`);
  printResult(webhook, flags, webhook.secret);
}

async function remove(id: string, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  printResult(
    await admin.send(`DELETE /v1/webhooks/${encodeURIComponent(id)}`, Deleted),
    flags,
    `Removed ${id}.`,
  );
}

function readType(text: string): Webhook["events"][number] {
  const type = NoticeType.safeParse(text);
  if (type.success) return type.data;
  throw new UsageError(
    `There is no event "${text}".${didYouMean(text, TYPES) || ` There are ${TYPES.join(", ")}.`}`,
  );
}

function describeLastTry({ last_error, last_delivered_at }: WebhookStatus): string {
  return last_error ?? (last_delivered_at ? `Delivered at ${formatTime(last_delivered_at)} UTC.` : "");
}
