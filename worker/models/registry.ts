import { asc, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { didYouMean } from "../../shared/suggest.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import type { Model } from "../../shared/wire/models.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { ConfigCache } from "../db/cache.ts";
import { models, providers } from "../db/schema.ts";
import type { Env } from "../env.ts";
import { mayUse } from "./allowlist.ts";
import { assembleModels, type ProviderRow } from "./assemble.ts";

/** Every provider, and every model that can be reached through them. */
export interface Registry {
  providers: ReadonlyMap<string, ProviderRow>;
  models: ReadonlyMap<string, Model>;
}

/** An application that was written for another service asks for that service's models. */
const ALIAS_ADVICE = " An admin can make this name an alias of one.";

const cache = new ConfigCache<Registry>();

/** From the cache, unless the id is missing there: it may have been added a moment ago. */
export async function resolveModel(
  env: Env,
  id: string,
  token: Token,
): Promise<{ model: Model; registry: Registry }> {
  const cached = await cache.get("registry", () => freshRegistry(env));
  const registry = cached.models.has(id) ? cached : await freshRegistry(env);
  return {
    model: registry.models.get(id) ?? requireModel(usableBy(token, registry), id, ALIAS_ADVICE),
    registry,
  };
}

/** Only the models that the token may use, for listing and for suggesting. */
export function usableBy(token: Token, registry: Registry): Registry {
  return { ...registry, models: new Map([...registry.models].filter(([, model]) => mayUse(token, model))) };
}

export function requireModel(registry: Registry, id: string, more = ""): Model {
  const model = registry.models.get(id);
  if (model) return model;
  const advice =
    didYouMean(id, registry.models.keys()) || ` GET /v1/models lists those that there are.${more}`;
  throw new ApiError({
    code: "model_not_found",
    message: `There is no model "${id}".${advice}`,
    param: "model",
  });
}

export async function freshRegistry(env: Env): Promise<Registry> {
  const db = drizzle(env.DB);
  const [providerRows, modelRows] = await db.batch([
    db.select().from(providers).orderBy(asc(sql`rowid`)),
    db.select().from(models).orderBy(asc(sql`rowid`)),
  ]);
  return {
    providers: new Map(providerRows.map((row) => [row.id, row])),
    models: assembleModels(providerRows, modelRows),
  };
}

export function forgetRegistry(): void {
  cache.clear();
}
