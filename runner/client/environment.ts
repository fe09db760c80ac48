import { Role } from "../../shared/wire/tokens.ts";
import { UsageError } from "../config/errors.ts";
import { type Connection, TOKEN_VARIABLES } from "./connection.ts";

/** The gateway that `GATEHOUSE_URL` names, with no `/v1`. Errors do not repeat it: it may hold a secret. */
export function urlFromEnvironment(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const text = env.GATEHOUSE_URL?.trim();
  if (!text) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UsageError(
      "GATEHOUSE_URL is not an http:// or https:// URL. Fix it, or unset it to use the embedded gateway.",
    );
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError("GATEHOUSE_URL takes no user name, ? or # part. The token goes in GATEHOUSE_TOKEN.");
  }
  return withoutApiPath(url);
}

/** People also paste the chat route's address, and the console's. */
export function withoutApiPath(url: URL): string {
  return url.origin + url.pathname.replace(/(\/v1(\/chat\/completions)?|\/console(\/[a-z]+)?)?\/*$/, "");
}

export function tokensFromEnvironment(env: NodeJS.ProcessEnv = process.env): Connection["tokens"] {
  const tokens: Connection["tokens"] = {};
  for (const role of Role.options) {
    const token = env[TOKEN_VARIABLES[role]]?.trim();
    if (!token) continue;
    if (!/^[ -~]+$/.test(token)) {
      throw new UsageError(
        `${TOKEN_VARIABLES[role]} has a line break or a character that no token has. Copy it again.`,
      );
    }
    tokens[role] = token;
  }
  return tokens;
}
