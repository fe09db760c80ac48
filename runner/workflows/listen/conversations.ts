import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { hashJson } from "../../../shared/hash.ts";
import type { Channel } from "../../../shared/wire/channels.ts";
import { UsageError } from "../../config/errors.ts";
import { tryLock } from "../../machine/lock.ts";
import { readStateFile, writeStateFile } from "../../machine/state-file.ts";

/** A chat's run, and which of its turns the latest message is. It is saved before that turn starts. */
const Conversation = z.object({
  run_id: z.string(),
  workspace: z.string(),
  message: z.string(),
  turn: z.int(),
});
export type Conversation = z.infer<typeof Conversation>;

const Stored = z.object({ chats: z.record(z.string(), Conversation) });

/** One for each chat of a channel. One process at a time has them, so that no message is worked on twice. */
export class Conversations {
  readonly close: () => void;
  readonly #path: string;
  readonly #chats: Map<string, Conversation>;

  constructor(home: string, { id, token_id }: Channel) {
    const folder = join(home, "listen", hashJson([id, token_id]).slice(0, 16));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const release = tryLock(join(folder, "lock"));
    if (!release) throw new UsageError(`Another process is listening to ${id}. Stop it first.`);
    this.close = release;
    this.#path = join(folder, "conversations.json");
    this.#chats = new Map(Object.entries(readStateFile(this.#path, Stored)?.chats ?? {}));
  }

  get(chatId: string): Conversation | undefined {
    return this.#chats.get(chatId);
  }

  set(chatId: string, conversation: Conversation | undefined): void {
    if (conversation) this.#chats.set(chatId, conversation);
    else this.#chats.delete(chatId);
    writeStateFile(this.#path, { chats: Object.fromEntries(this.#chats) });
  }
}
