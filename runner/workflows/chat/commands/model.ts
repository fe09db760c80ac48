import { formatPrice } from "../../../../shared/figures.ts";
import { Model } from "../../../../shared/wire/models.ts";
import type { Chat, SlashCommand } from "./command.ts";

export const model: SlashCommand = {
  name: "model",
  usage: "[ID]",
  summary: "Change the model, and keep the conversation",
  async run(argument, chat) {
    const id = argument || (await pick(chat));
    if (id === undefined) return;
    await chat.session.useModel(id);
    chat.screen.note(`Now using ${id}.`);
  },
};

async function pick({ session, screen }: Chat): Promise<string | undefined> {
  const models = await session.stint.api.list("/v1/models", Model);
  const choices = models.map(({ id, routes }) => ({
    id,
    label: `${id}  (${formatPrice(routes[0]?.price)})`,
  }));
  return (await screen.questions.choose(`Which model, in place of ${session.settings.model}?`, choices))?.id;
}
