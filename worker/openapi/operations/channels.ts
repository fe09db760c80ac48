import * as z from "zod";
import {
  Channel,
  ChannelMessage,
  CreatedPairing,
  MessageQuery,
  NewChannel,
  NewPairing,
  NewReply,
  Pairing,
  Person,
  SentReply,
  WaitQuery,
} from "../../../shared/wire/channels.ts";
import { JsonObject } from "../../../shared/wire/fields.ts";
import { Deleted, PageQuery, pageOf } from "../../../shared/wire/lists.ts";
import { ANY_ROLE, type Operations } from "../operation.ts";

export const CHANNELS: Operations = {
  "GET /v1/channels": {
    id: "listChannels",
    summary: "List chat channels",
    notes: "An agent sees its own.",
    roles: ANY_ROLE,
    query: PageQuery,
    answer: pageOf(Channel),
  },
  "POST /v1/channels": {
    id: "addChannel",
    summary: "Make a bot the channel of an agent token",
    notes: "A bot that is added again keeps its channel and its people, and takes the new token and mode.",
    roles: ["admin"],
    body: NewChannel,
    status: 201,
    answer: Channel,
    errors: ["conflict", "channel_error"],
  },
  "DELETE /v1/channels/{id}": {
    id: "removeChannel",
    summary: "Remove a channel, with its people and messages",
    roles: ["admin"],
    answer: Deleted,
    errors: ["not_found"],
  },
  "POST /v1/channels/{id}/pairings": {
    id: "openPairing",
    summary: "Make a one-time code that pairs whoever sends it to the bot",
    roles: ["admin"],
    body: NewPairing,
    status: 201,
    answer: CreatedPairing,
    errors: ["not_found", "channel_error"],
  },
  "GET /v1/channels/{id}/pairings/{pairing}": {
    id: "getPairing",
    summary: "See who used a code, or wait until someone does",
    roles: ["admin"],
    query: WaitQuery,
    answer: Pairing,
    errors: ["not_found", "channel_error"],
  },
  "GET /v1/channels/{id}/people": {
    id: "listPeople",
    summary: "List who is paired",
    roles: ["admin"],
    query: PageQuery,
    answer: pageOf(Person),
    errors: ["not_found"],
  },
  "DELETE /v1/channels/{id}/people/{chat}": {
    id: "unpair",
    summary: "Unpair someone, and drop their unacknowledged messages",
    roles: ["admin"],
    answer: Deleted,
    errors: ["not_found"],
  },
  "GET /v1/channels/{id}/messages": {
    id: "listMessages",
    summary: "Get the messages that are not yet acknowledged, or wait for one",
    notes: "Oldest first, up to 100. For more, give the last `seq` as `after`.",
    roles: ["agent"],
    query: MessageQuery,
    answer: pageOf(ChannelMessage),
    errors: ["not_found", "channel_error"],
  },
  "DELETE /v1/channels/{id}/messages/{seq}": {
    id: "acknowledgeMessage",
    summary: "Acknowledge a message",
    notes: "It can be repeated.",
    roles: ["agent"],
    answer: Deleted,
    errors: ["not_found"],
  },
  "POST /v1/channels/{id}/replies": {
    id: "sendReply",
    summary: "Send text to a paired chat",
    notes:
      "It answers once every part was accepted. After `channel_error`, repeat it; after `forbidden`, do not.",
    roles: ["agent"],
    body: NewReply,
    answer: SentReply,
    errors: ["not_found", "channel_error"],
  },
  "POST /hooks/channels/{id}": {
    id: "receiveUpdate",
    summary: "Take an update from Telegram",
    notes:
      "Without the secret that the gateway gave Telegram, in `X-Telegram-Bot-Api-Secret-Token`, it answers 404.",
    roles: [],
    body: JsonObject,
    answer: z.object({}),
    errors: ["not_found", "channel_error"],
  },
};
