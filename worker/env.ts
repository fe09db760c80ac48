import type { Token } from "../shared/wire/tokens.ts";
import type { Account } from "./account/account.ts";
import type { Mailbox } from "./channels/mailbox.ts";
import type { Dispatcher } from "./webhooks/dispatcher.ts";

export interface Env {
  DB: D1Database;
  ACCOUNTS: DurableObjectNamespace<Account>;
  MAILBOXES: DurableObjectNamespace<Mailbox>;
  DISPATCHERS: DurableObjectNamespace<Dispatcher>;
  /** The first admin credential. */
  GATEHOUSE_ADMIN_TOKEN: string;
  /** Every stored key and secret is encrypted under it. */
  GATEHOUSE_SECRET_KEY: string;
  /** Set only while that key is being replaced by this one. */
  GATEHOUSE_NEXT_SECRET_KEY?: string;
}

/** What every route under `/v1` can count on. */
export interface App {
  Bindings: Env;
  Variables: { caller: Token };
}
