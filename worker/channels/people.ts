import { hashText } from "../../shared/hash.ts";
import { randomText } from "../../shared/ids.ts";
import { isoTime } from "../../shared/time.ts";
import { exactText } from "../../shared/unseen.ts";
import type { Pairing, Person } from "../../shared/wire/channels.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import type { Said } from "./platform.ts";
import type { Shelves } from "./storage.ts";

/** 100 bits. */
const CODE_LENGTH = 20;

/** People paste the whole link, or the sentence around a code. That must not go to the agent with the code still good. */
const CODE_LIKE = new RegExp(`\\b[0-9a-z]{${CODE_LENGTH}}\\b`, "g");

/** What a code makes of whoever uses it. */
export type Terms = Pick<Person, "role" | "approver_id" | "paired_by">;

type StoredPairing = Pairing & Terms;

export function listPeople(shelves: Shelves): Person[] {
  return selectBodies(shelves, "SELECT body FROM people ORDER BY rowid");
}

export function findPerson(shelves: Shelves, chatId: string): Person | undefined {
  return selectBodies<Person>(shelves, "SELECT body FROM people WHERE chat_id = ?", chatId)[0];
}

/** What they wrote and the agent has not yet dealt with goes too. */
export function unpair(shelves: Shelves, chatId: string): Person | undefined {
  const person = findPerson(shelves, chatId);
  for (const table of ["people", "messages", "prompts"])
    shelves.sql.exec(`DELETE FROM ${table} WHERE chat_id = ?`, chatId);
  return person;
}

/** Only the code's hash is kept. */
export function openPairing({ sql }: Shelves, terms: Terms, until: number): Pairing & { code: string } {
  const code = randomText(CODE_LENGTH);
  const pairing = { id: `par_${randomText(10)}`, role: terms.role, expires_at: isoTime(until), person: null };
  const body = JSON.stringify({ ...pairing, ...terms });
  sql.exec("INSERT INTO pairings VALUES (?, ?, ?, ?)", pairing.id, hashText(code), until, body);
  return { ...pairing, code };
}

export function findPairing(shelves: Shelves, id: string): Pairing | undefined {
  const [found] = selectBodies<StoredPairing>(shelves, "SELECT body FROM pairings WHERE id = ?", id);
  return found && { id, role: found.role, expires_at: found.expires_at, person: found.person };
}

export function hasOpenPairing(shelves: Shelves, now: number): boolean {
  return selectNumber(shelves, "SELECT count(*) FROM pairings WHERE open_until > ?", now) > 0;
}

/** Pairs the sender, if the message has a code that is still good. Undefined if it has no code at all. */
export function useCode(
  shelves: Shelves,
  { chat_id, from, text }: Said,
  now: number,
): Person | "spent" | undefined {
  const hashes = (text.toLowerCase().match(CODE_LIKE) ?? []).map((word) => hashText(word));
  const query =
    "SELECT body FROM pairings WHERE code_hash IN (SELECT value FROM json_each(?)) ORDER BY open_until DESC";
  const [pairing] = selectBodies<StoredPairing>(shelves, query, JSON.stringify(hashes));
  if (pairing === undefined) return undefined;
  if (pairing.person !== null || Date.parse(pairing.expires_at) <= now) return "spent";

  const { role, approver_id, paired_by } = pairing;
  const name = exactText(from.replace(/\s+/g, " "));
  const person: Person = { chat_id, name, role, approver_id, paired_by, paired_at: isoTime(now) };
  const { sql } = shelves;
  sql.exec("INSERT OR REPLACE INTO people VALUES (?, ?)", chat_id, JSON.stringify(person));
  sql.exec(
    "UPDATE pairings SET open_until = 0, body = ? WHERE id = ?",
    JSON.stringify({ ...pairing, person }),
    pairing.id,
  );
  if (role === "member") sql.exec("DELETE FROM prompts WHERE chat_id = ?", chat_id);
  return person;
}
