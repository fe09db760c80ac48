import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { TelegramUpdate } from "./updates.ts";

const orJunk = (sound) => fc.oneof({ arbitrary: sound, weight: 12 }, fc.jsonValue({ maxDepth: 1 }));
const record = (fields) =>
  fc.record(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, orJunk(field)])));

const id = fc.constantFrom(1, 2);
const from = record({ id, is_bot: fc.constant(false), first_name: fc.string() });
const chat = record({ id, type: fc.constantFrom("private", "private", "group") });
const message = record({ from, chat, date: fc.oneof(fc.nat(), fc.maxSafeInteger()), text: fc.string() });
const callback_query = record({ id: fc.string(), from, message, data: fc.string() });

test("any update is confirmed, and is heard only from a person in their own private chat", () => {
  const property = fc.property(fc.oneof(record({ message }), record({ callback_query })), (update) => {
    const { id, event } = TelegramUpdate.parse({ update_id: 7, ...update });
    const sender = (update.message ?? update.callback_query)?.from;
    const where = (update.message ?? update.callback_query?.message)?.chat;
    const isOwn = sender?.is_bot === false && where?.type === "private" && where.id === sender.id;
    expect(id).toBe(7);
    expect([undefined, isOwn && String(sender.id)]).toContain(event?.chat_id);
  });
  assertProperty(property, 200);
});
