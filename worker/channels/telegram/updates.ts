import * as z from "zod";
import type { ChatEvent, Update } from "../platform.ts";

export const ALLOWED_UPDATES = ["message", "edited_message", "callback_query"];

const User = z.object({
  id: z.int(),
  is_bot: z.literal(false),
  first_name: z.string(),
  last_name: z.string().optional(),
});

/** In a group, others would read the replies and could write what a paired person passes on. */
const PrivateChat = z.object({ id: z.int(), type: z.literal("private") });

const Message = z
  .object({
    from: User,
    chat: PrivateChat,
    date: z.int().min(0).max(1e11),
    text: z.string().optional(),
    forward_origin: z.unknown().optional(),
    via_bot: z.unknown().optional(),
  })
  .refine(({ from, chat }) => from.id === chat.id);

const CallbackQuery = z
  .object({ id: z.string(), from: User, message: z.object({ chat: PrivateChat }), data: z.string() })
  .refine(({ from, message }) => from.id === message.chat.id);

/** An update that is not understood is still confirmed, or it would hold up all behind it. */
export const TelegramUpdate = z
  .object({
    update_id: z.int(),
    message: Message.optional().catch(undefined),
    edited_message: Message.optional().catch(undefined),
    callback_query: CallbackQuery.optional().catch(undefined),
  })
  .transform(({ update_id: id, message, edited_message, callback_query }): Update => {
    if (message) return { id, event: fromMessage(message) };
    if (callback_query) return { id, event: fromPress(callback_query) };
    // A live location is a stream of edits, which nobody wants an answer to.
    if (edited_message?.text === undefined) return { id, event: undefined };
    return { id, event: { kind: "unread", chat_id: String(edited_message.chat.id), why: "edited" } };
  });

function fromMessage({
  from,
  chat,
  date,
  text,
  forward_origin,
  via_bot,
}: z.infer<typeof Message>): ChatEvent {
  const chat_id = String(chat.id);
  if (text === undefined) return { kind: "unread", chat_id, why: "not_text" };
  if (forward_origin || via_bot) return { kind: "unread", chat_id, why: "forwarded" };
  return {
    kind: "said",
    chat_id,
    from: [from.first_name, from.last_name].filter(Boolean).join(" "),
    text: text.replace(/^(\/\w+)@\w+/, "$1"),
    sent_at: new Date(date * 1000).toISOString(),
  };
}

function fromPress({ id, from, data }: z.infer<typeof CallbackQuery>): ChatEvent {
  return { kind: "press", chat_id: String(from.id), press_id: id, data };
}
