import type { ChannelMessage } from "../../shared/wire/channels.ts";
import type { Chore } from "./chores.ts";
import { findPerson, useCode } from "./people.ts";
import type { ChatEvent, Unread, Update } from "./platform.ts";
import type { Shelves } from "./storage.ts";

/** Telegram keeps an update for a day, and after a quiet week may start its numbers anywhere. */
const REMEMBER_UPDATES_MS = 3 * 86_400_000;

const PAGE_SIZE = 100;

const NOT_READ: Record<Unread["why"], string> = {
  not_text: "Only text is read here. Send that as a text message.",
  forwarded:
    "A forwarded message is not read, since its words are someone else's. Write or paste what you want done.",
  edited: "An edit is not read. Send the change as a new message.",
};

const WELCOMES = {
  member: "You are paired. What you write here goes to the agent.",
  approver:
    "You are paired as an approver. What you write here goes to the agent, and it asks you here for approvals.",
};

/** Takes in an update, unless it came before. Gives what must be done about it. */
export function takeIn(shelves: Shelves, { id, event }: Update, now: number): Chore[] {
  if (event === undefined || !isNew(shelves, id)) return [];
  shelves.sql.exec("DELETE FROM updates WHERE at < ?", now - REMEMBER_UPDATES_MS);
  shelves.sql.exec("INSERT INTO updates VALUES (?, ?)", id, now);
  return react(shelves, event, now);
}

export function listMessages({ sql }: Shelves, after: number): ChannelMessage[] {
  const query = "SELECT seq, body FROM messages WHERE seq > ? ORDER BY seq LIMIT ?";
  const rows = sql.exec<{ seq: number; body: string }>(query, after, PAGE_SIZE).toArray();
  return rows.map(({ seq, body }) => ({ seq, ...JSON.parse(body) }));
}

export function acknowledge({ sql }: Shelves, seq: number): void {
  sql.exec("DELETE FROM messages WHERE seq = ?", seq);
}

function isNew({ sql }: Shelves, id: number): boolean {
  return sql.exec("SELECT 1 FROM updates WHERE id = ?", id).toArray().length === 0;
}

function react(shelves: Shelves, event: ChatEvent, now: number): Chore[] {
  const { chat_id } = event;
  const say = (text: string): Chore => ({ kind: "say", chat_id, text });
  const paired = event.kind === "said" ? useCode(shelves, event, now) : undefined;
  if (typeof paired === "object")
    return [
      { kind: "record_pairing", person: paired },
      say(WELCOMES[paired.role]),
      { kind: "catch_up", chat_id },
    ];
  if (findPerson(shelves, chat_id) === undefined) return [];
  if (paired === "spent")
    return [say("That code has been used, or has expired. You are still paired as before.")];

  switch (event.kind) {
    case "press":
      return [event];
    case "unread":
      return [say(NOT_READ[event.why])];
    case "said": {
      const { kind: _, ...message } = event;
      shelves.sql.exec(
        "INSERT INTO messages (chat_id, body) VALUES (?, ?)",
        chat_id,
        JSON.stringify(message),
      );
      return [];
    }
  }
}
