import { Channel } from "../../../../shared/wire/channels.ts";
import type { Api } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";

export const CHANNEL_ARGUMENT = ["[channel]", "its id or its bot's name (default: the only one)"] as const;

/** By its id or its bot's name. With neither, the only one that the caller sees. */
export async function findChannel(api: Api, wanted: string | undefined): Promise<Channel> {
  const channels = await api.list("/v1/channels", Channel);
  if (channels.length === 0)
    throw new UsageError(`There are no channels. Add one: ${hint("channels", "add")}`);
  const name = wanted?.toLowerCase().replace(/^@/, "");
  const [found, another] = channels.filter(
    ({ id, bot }) => name === undefined || [id, bot.toLowerCase()].includes(name),
  );
  if (found && !another) return found;
  const choices = channels.map(({ id, bot }) => `${id} (@${bot})`).join(", ");
  throw new UsageError(
    `${found ? "There are several channels" : "There is no such channel"}. Name one: ${choices}.`,
  );
}
