import type { ChatRequest } from "../../shared/wire/chat.ts";
import type { Model, Route } from "../../shared/wire/models.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { Env } from "../env.ts";
import type { ProviderRow } from "../models/assemble.ts";
import type { Authority } from "../policies/authority.ts";
import type { AccountStub } from "../tokens/stub.ts";
import type { Dialect } from "./dialects/dialects.ts";
import type { PromptSize } from "./sizing.ts";

/** One client's request for a reply, which may take several attempts. */
export interface ChatCall {
  env: Env;
  requestId: string;
  token: Token;
  authority: Authority;
  account: AccountStub;
  runId: string | null;
  request: ChatRequest;
  prompt: PromptSize;
  /** With any alias resolved. */
  model: Model;
  /** In the order in which they are tried. */
  targets: Target[];
}

/** A route, with all that is needed to call it. */
export interface Target {
  route: Route;
  provider: ProviderRow;
  dialect: Dialect;
}
