import type { Context, MiddlewareHandler } from "hono";
import { VERSION } from "../../shared/version.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import type { Health } from "../../shared/wire/operations.ts";
import { MIN_SECRET_LENGTH } from "../../shared/wire/tokens.ts";
import { databaseFault } from "../db/readiness.ts";
import type { App, Env } from "../env.ts";

export function health(c: Context<App>): Response {
  return c.json({ status: "ok", name: "gatehouse", version: VERSION } satisfies Health);
}

/** A gateway whose database is of another version, or that has a missing or guessable secret, serves nothing. */
export const requireSetUp: MiddlewareHandler<App> = async (c, next) => {
  const faults = [...secretFaults(c.env), await databaseFault(c.env.DB)].filter(Boolean);
  if (faults.length > 0) throw new ApiError({ code: "not_configured", message: faults.join(" ") });
  await next();
};

function secretFaults({
  GATEHOUSE_ADMIN_TOKEN,
  GATEHOUSE_SECRET_KEY,
  GATEHOUSE_NEXT_SECRET_KEY,
}: Env): string[] {
  const secrets = {
    GATEHOUSE_ADMIN_TOKEN,
    GATEHOUSE_SECRET_KEY,
    ...(GATEHOUSE_NEXT_SECRET_KEY !== undefined && { GATEHOUSE_NEXT_SECRET_KEY }),
  };
  return Object.entries(secrets)
    .filter(([, value = ""]) => value.length < MIN_SECRET_LENGTH)
    .map(
      ([name]) =>
        `The secret ${name} is missing or shorter than ${MIN_SECRET_LENGTH} characters: run "wrangler secret put ${name}", or for wrangler dev put it in .dev.vars.`,
    );
}
