import type { ChannelMessage } from "../../../shared/wire/channels.ts";
import type { Receipt } from "../../agent/receipt.ts";
import { messageOf } from "../../config/errors.ts";
import { Conversations } from "./conversations.ts";
import { Line, type LineOptions } from "./line.ts";
import { fromHarness } from "./mark.ts";
import { type Post, takeTurn } from "./turn.ts";
import { HELP } from "./wording.ts";

export interface ListenOptions extends Omit<Post, "line" | "conversations">, LineOptions {
  onReady(): void;
  onTurn(message: ChannelMessage): void;
  onReceipt(receipt: Receipt): void;
}

type Listener = ListenOptions & Post;

const QUEUED = "The agent is at work on something else. Your message waits its turn.";
const SHUTTING_DOWN = "incomplete: The listener was stopped. It goes on with this when it is started again.";
const ASIDE_MS = 5000;

/** Until `signal` aborts. Whatever is unfinished then, or after a crash, is taken up by the next listener. */
export async function listen(options: ListenOptions): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([options.signal, failure.signal]);
  const conversations = new Conversations(options.home, options.channel);
  options.onReady();
  const listener = { ...options, signal, conversations, line: new Line({ ...options, signal }) };
  await answerAll(listener, (error) => failure.abort(error)).finally(conversations.close);
  if (!options.signal.aborted) throw failure.signal.reason;
}

/** One message at a time, since they share a folder. It goes on hearing them meanwhile. */
async function answerAll(listener: Listener, fail: (error: unknown) => void): Promise<void> {
  const { line, signal } = listener;
  const open = new Map<ChannelMessage, AbortController>();
  let queue = Promise.resolve();
  const enqueue = (message: ChannelMessage, respond: () => Promise<string[]>): void => {
    queue = queue.then(() => settle(listener, message, respond)).catch(fail);
  };

  try {
    for await (const message of line.receive()) {
      const command = commandIn(message, listener, open);
      if (command) {
        enqueue(message, async () => command().map(fromHarness));
        continue;
      }
      if (open.size > 0) await sayAside(listener, message, QUEUED);
      const stop = new AbortController();
      open.set(message, stop);
      enqueue(message, () =>
        work(listener, message, AbortSignal.any([signal, stop.signal])).finally(() => open.delete(message)),
      );
    }
  } catch (error) {
    fail(error);
  }
  await queue;
}

/** A message is acknowledged last, so that a crash at any point before has it offered again. */
async function settle(
  { line, signal }: Listener,
  message: ChannelMessage,
  respond: () => Promise<string[]>,
): Promise<void> {
  signal.throwIfAborted();
  for (const text of await respond()) await line.deliver(message, text);
  await line.acknowledge(message);
}

/**
 * `/stop` acts at once, and on all of the sender's earlier messages, so that after a restart it can stop no other.
 * What is given back is for when the message's place in the queue comes.
 */
function commandIn(
  { text, chat_id }: ChannelMessage,
  { conversations }: Listener,
  open: ReadonlyMap<ChannelMessage, AbortController>,
): (() => string[]) | undefined {
  switch (text.trim().toLowerCase()) {
    case "/start":
    case "/help":
      return () => [HELP];
    case "/new":
      return () => {
        conversations.set(chat_id, undefined);
        return ["Your next message starts a new conversation."];
      };
    case "/stop": {
      const theirs = [...open].filter(([other]) => other.chat_id === chat_id);
      for (const [, stop] of theirs) stop.abort();
      return () => (theirs.length > 0 ? [] : ["Nothing is running for you."]);
    }
    default:
      return undefined;
  }
}

/** Gives what the person has yet to be sent. A message that cannot be worked on must not hold up the rest. */
async function work(listener: Listener, message: ChannelMessage, signal: AbortSignal): Promise<string[]> {
  if (!(await listener.line.isWaiting(message))) return [];
  listener.onTurn(message);
  try {
    const { receipt, owed } = await listener.line.persist(() => takeTurn(listener, message, signal));
    listener.onReceipt(receipt);
    if (listener.signal.aborted && receipt.cause === "interrupted")
      await sayAside(listener, message, SHUTTING_DOWN);
    listener.signal.throwIfAborted();
    return owed;
  } catch (error) {
    listener.signal.throwIfAborted();
    listener.tell(messageOf(error));
    return [fromHarness(`incomplete: ${messageOf(error)}\nSend it again, or /new for a new conversation.`)];
  }
}

/** For what is not worth waiting out an outage for. */
async function sayAside({ line, tell }: Listener, message: ChannelMessage, text: string): Promise<void> {
  await line
    .send(message, fromHarness(text), AbortSignal.timeout(ASIDE_MS))
    .catch((error: unknown) => tell(`Not sent. ${messageOf(error)} It said: ${text}`));
}
