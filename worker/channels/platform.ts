/**
 * A chat service, as one bot sees it. Only private chats with people come through, so a chat's id names a person.
 * A call fails with the `ApiError` `channel_error` where another try may work, and `forbidden` where it cannot.
 */
export interface Platform {
  name: string;
  /** Of one message, in UTF-16 units. */
  maxLength: number;
  identify(): Promise<{ id: string; username: string }>;
  /** Has updates sent to a webhook, or with none, kept for `fetchUpdates`. */
  subscribe(webhook?: { url: string; secret: string }): Promise<void>;
  /** Stops a webhook, unless the bot has since been pointed at another. */
  unsubscribe(url: string): Promise<void>;
  /** Confirms every update up to `after`, which are then never given again. */
  fetchUpdates(after: number | undefined, signal: AbortSignal): Promise<Update[]>;
  /** What a webhook's request claims as its secret. */
  secretOf(headers: Headers): string | null;
  readUpdate(body: unknown): Update | undefined;
  /** As plain text, with no preview of its links. Gives the message's id. */
  send(chatId: string, text: string, buttons?: Button[]): Promise<string>;
  /** Replaces a message's text, and takes its buttons away. */
  edit(chatId: string, messageId: string, text: string): Promise<void>;
  answerPress(pressId: string, text: string): Promise<void>;
  pairingLink(bot: string, code: string): string;
}

export interface Button {
  label: string;
  /** Comes back in the press. At most 64 bytes. */
  data: string;
}

export interface Update {
  id: number;
  /** Undefined for what is of no concern, such as anything in a group. */
  event: ChatEvent | undefined;
}

export type ChatEvent = Said | Unread | Press;

export interface Said {
  kind: "said";
  chat_id: string;
  from: string;
  text: string;
  sent_at: string;
}

export interface Unread {
  kind: "unread";
  chat_id: string;
  why: "not_text" | "forwarded" | "edited";
}

export interface Press {
  kind: "press";
  chat_id: string;
  press_id: string;
  data: string;
}
