import { hashJson } from "../../shared/hash.ts";
import { forbidden } from "../../shared/wire/errors.ts";
import { paced } from "./pacing.ts";
import { findPerson } from "./people.ts";
import type { Button, Platform } from "./platform.ts";
import type { Shelves } from "./storage.ts";

const REMEMBER_SENDINGS_MS = 7 * 86_400_000;

export interface Letter {
  chat_id: string;
  /** The same parts under the same key go out once, however often they are sent. */
  key: string;
  parts: string[];
  /** Under the last part. */
  buttons?: Button[];
  /** Until when a request to slow down is waited out. */
  patientUntil?: number;
}

/** Sends to paired people. One letter goes to a chat at a time, so that no reply lands between the parts of an approval. */
export class Sender {
  readonly #shelves: Shelves;
  readonly #latest = new Map<string, Promise<unknown>>();
  /** For each chat, the key of the letter that a part last went out of. */
  readonly #lastKeys = new Map<string, string>();

  constructor(shelves: Shelves) {
    this.#shelves = shelves;
  }

  /** Gives the id of the last part's message. */
  send(platform: Platform, letter: Letter): Promise<string> {
    const sent = Promise.allSettled([this.#latest.get(letter.chat_id)]).then(() =>
      this.#sendRest(platform, letter),
    );
    this.#latest.set(letter.chat_id, sent);
    return sent;
  }

  async #sendRest(
    platform: Platform,
    { chat_id, parts, buttons, patientUntil, ...letter }: Letter,
  ): Promise<string> {
    const { sql } = this.#shelves;
    this.#requirePaired(chat_id);
    sql.exec("DELETE FROM sendings WHERE at < ?", Date.now() - REMEMBER_SENDINGS_MS);
    const key = hashJson([chat_id, letter.key, parts]);
    const [before] = sql
      .exec<{ parts: number; message_id: string }>("SELECT * FROM sendings WHERE key = ?", key)
      .toArray();
    let messageId = before?.message_id ?? "";
    let sent = before?.parts ?? 0;
    // Buttons must follow their own text, and not whatever was sent while the rest of it waited for another try.
    if (buttons && sent < parts.length && this.#lastKeys.get(chat_id) !== key) {
      sql.exec("DELETE FROM sendings WHERE key = ?", key);
      sent = 0;
    }
    for (const [index, part] of [...parts.entries()].slice(sent)) {
      messageId = await paced(this.#shelves, { lane: chat_id, patientUntil }, () => {
        this.#requirePaired(chat_id);
        this.#lastKeys.set(chat_id, key);
        return platform.send(chat_id, part, index === parts.length - 1 ? buttons : undefined);
      });
      sql.exec("INSERT OR REPLACE INTO sendings VALUES (?, ?, ?, ?)", key, Date.now(), index + 1, messageId);
    }
    return messageId;
  }

  #requirePaired(chatId: string): void {
    if (findPerson(this.#shelves, chatId)) return;
    throw forbidden(`Nobody is paired in the chat ${chatId}.`, "chat_id");
  }
}
