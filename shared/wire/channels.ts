import * as z from "zod";
import { Id, PlainUrl, Timestamp } from "./fields.ts";

export const ChannelKind = z.enum(["telegram"]);
export type ChannelKind = z.infer<typeof ChannelKind>;

const ChannelMode = z.enum(["polling", "webhook"]);

export const NewChannel = z.strictObject({
  kind: ChannelKind.default("telegram"),
  token_id: Id.describe("The agent token that reads its messages, and whose approvals it shows."),
  bot_token: z
    .string()
    .trim()
    .max(200)
    .regex(/^\d+:[\w-]+$/, "expected a bot's token as BotFather gives it: digits, a colon, then letters"),
  mode: ChannelMode.default("polling"),
  base_url: PlainUrl.default("https://api.telegram.org").describe("Of the Bot API."),
  public_url: PlainUrl.optional().describe(
    "Where a webhook reaches this gateway. By default, where this request did.",
  ),
});
export type NewChannel = z.input<typeof NewChannel>;

export const Channel = z.object({
  id: Id,
  kind: ChannelKind,
  mode: ChannelMode,
  token_id: Id,
  bot: z.string().describe("Its username, without the @."),
  base_url: z.string(),
  created_at: Timestamp,
});
export type Channel = z.infer<typeof Channel>;

const ChatId = z.string().min(1).max(64);

const PersonRole = z.enum(["member", "approver"]).describe("An approver can also do what a member can.");

/** Someone who is paired, known by their private chat with the bot. */
export const Person = z.object({
  chat_id: ChatId,
  name: z.string().describe("What they called themselves when they paired."),
  role: PersonRole,
  approver_id: Id.nullable().describe("The token whose rights they decide with."),
  paired_by: Id,
  paired_at: Timestamp,
});
export type Person = z.infer<typeof Person>;

export const NewPairing = z
  .strictObject({
    role: PersonRole.default("member"),
    approver_id: Id.optional().describe(
      "An approver or admin token to decide as. Without one, an approver decides as the caller, and counts as the agent's owner.",
    ),
    expires_in_s: z.number().positive().max(86_400).default(900),
  })
  .refine(({ role, approver_id }) => role === "approver" || approver_id === undefined, {
    path: ["approver_id"],
    error: "only an approver decides as a token",
  });
export type NewPairing = z.input<typeof NewPairing>;

export const Pairing = z.object({
  id: Id,
  role: PersonRole,
  expires_at: Timestamp,
  person: Person.nullable().describe("Who used the code."),
});
export type Pairing = z.infer<typeof Pairing>;

/** The one answer that carries the code. */
export const CreatedPairing = Pairing.extend({
  code: z.string(),
  link: z.string().describe("Opens the chat with the code filled in."),
});
export type CreatedPairing = z.infer<typeof CreatedPairing>;

export const MAX_CHANNEL_WAIT_S = 50;

export const WaitQuery = z.strictObject({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe(`Seconds to wait for news. It waits ${MAX_CHANNEL_WAIT_S} at most.`),
});

export const MessageQuery = WaitQuery.extend({
  after: z.coerce.number().int().min(0).default(0).describe("Only messages with a greater `seq`."),
});

export const ChannelMessage = z.object({
  seq: z.int(),
  chat_id: ChatId,
  from: z.string().describe("The sender's display name."),
  text: z.string(),
  sent_at: Timestamp,
});
export type ChannelMessage = z.infer<typeof ChannelMessage>;

export const MAX_REPLY_CHARACTERS = 100_000;

export const NewReply = z.strictObject({
  chat_id: ChatId,
  key: z.string().min(1).max(100).describe("A repeat with the same key and text sends only what is unsent."),
  text: z.string().max(MAX_REPLY_CHARACTERS).regex(/\S/, "expected some text"),
});
export type NewReply = z.infer<typeof NewReply>;

export const SentReply = z.object({ parts: z.int().describe("How many messages the text took.") });
export type SentReply = z.infer<typeof SentReply>;
