import type { Env } from "../env.ts";
import type { Mailbox } from "./mailbox.ts";

export function mailboxOf(env: Env, channelId: string): DurableObjectStub<Mailbox> {
  return env.MAILBOXES.getByName(channelId);
}
