import { type Command, Option } from "commander";
import { formatTime } from "../../../../shared/figures.ts";
import {
  CreatedPairing,
  MAX_CHANNEL_WAIT_S,
  type NewPairing,
  Pairing,
  Person,
} from "../../../../shared/wire/channels.ts";
import { Deleted } from "../../../../shared/wire/lists.ts";
import type { Api } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";
import { hasTerminal, tell } from "../../../terminal/output.ts";
import type { Column } from "../../../terminal/table.ts";
import { findToken } from "../../find-token.ts";
import { seconds } from "../../flags.ts";
import { JSON_FLAG, type JsonFlag, printList, printResult } from "../../listing.ts";
import { openApi } from "../../session.ts";
import { CHANNEL_ARGUMENT, findChannel } from "./find-channel.ts";

const COLUMNS: Column<Person>[] = [
  { title: "chat", cell: ({ chat_id }) => chat_id },
  { title: "name", cell: ({ name }) => name, maxWidth: 40 },
  { title: "role", cell: ({ role }) => role },
  {
    title: "decides as",
    cell: (person) => (person.role === "member" ? "" : (person.approver_id ?? person.paired_by)),
  },
  { title: "paired (UTC)", cell: ({ paired_at }) => formatTime(paired_at) },
];

export function definePeople(command: Command): void {
  command
    .command("pair")
    .description("Make a one-time code that pairs whoever sends it to the bot")
    .argument(...CHANNEL_ARGUMENT)
    .option("--approver", "they can also approve and deny calls")
    .addOption(
      new Option("--as <token>", "they decide with the rights of this approver token").implies({
        approver: true,
      }),
    )
    .option("--expires-in <seconds>", "how long the code is good for (default: 900)", seconds)
    .option("--wait", "wait until the code is used (the default at a terminal)")
    .option(...JSON_FLAG)
    .action(pair);
  command
    .command("people")
    .description("List who is paired")
    .argument(...CHANNEL_ARGUMENT)
    .option(...JSON_FLAG)
    .action(people);
  command
    .command("unpair")
    .description("Ignore someone from now on, and drop their waiting messages")
    .argument("<chat>", "their chat, as `people` lists it")
    .argument(...CHANNEL_ARGUMENT)
    .option(...JSON_FLAG)
    .action(unpair);
}

interface PairFlags extends JsonFlag {
  approver?: boolean;
  as?: string;
  expiresIn?: number;
  wait?: boolean;
}

async function pair(wanted: string | undefined, flags: PairFlags): Promise<void> {
  const admin = await openApi("admin");
  const { id, bot } = await findChannel(admin, wanted);
  const body: NewPairing = {
    role: flags.approver ? "approver" : "member",
    approver_id: flags.as === undefined ? undefined : (await findToken(admin, flags.as)).id,
    expires_in_s: flags.expiresIn,
  };
  const pairing = await admin.send(`POST /v1/channels/${id}/pairings`, CreatedPairing, { body });
  printResult(pairing, flags, `Open ${pairing.link}\nor send @${bot} this code: ${pairing.code}`);
  tell(`It pairs one ${pairing.role}, until ${formatTime(pairing.expires_at)} UTC.`);
  if (!(flags.wait ?? hasTerminal())) return tell(`To see who used it: ${hint("channels", "people", id)}`);
  const { name, chat_id } = await awaitPerson(admin, id, pairing);
  tell(`Paired ${name}, in the chat ${chat_id}.`);
}

async function people(wanted: string | undefined, { json }: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const { id } = await findChannel(admin, wanted);
  const empty = `Nobody is paired. Make a code: ${hint("channels", "pair", id)}`;
  printList(await admin.list(`/v1/channels/${id}/people`, Person), { json, columns: COLUMNS, empty });
}

async function unpair(chat: string, wanted: string | undefined, flags: JsonFlag): Promise<void> {
  const admin = await openApi("admin");
  const { id } = await findChannel(admin, wanted);
  const deleted = await admin.send(`DELETE /v1/channels/${id}/people/${encodeURIComponent(chat)}`, Deleted);
  printResult(deleted, flags, `Unpaired ${chat}.`);
}

async function awaitPerson(admin: Api, channelId: string, { id, expires_at }: Pairing): Promise<Person> {
  for (;;) {
    const leftS = (Date.parse(expires_at) - Date.now()) / 1000;
    if (leftS <= 0) throw new UsageError("The code expired unused. Make another.");
    const query = { wait: Math.min(leftS, MAX_CHANNEL_WAIT_S) };
    const { person } = await admin.send(`GET /v1/channels/${channelId}/pairings/${id}`, Pairing, { query });
    if (person) return person;
  }
}
