import { eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { NewAlias, NewModel } from "../../shared/wire/models.ts";
import { models } from "../db/schema.ts";
import type { Env } from "../env.ts";
import { forgetRegistry } from "./registry.ts";

export async function saveModel(env: Env, definition: NewModel | NewAlias): Promise<void> {
  await drizzle(env.DB)
    .insert(models)
    .values({ id: definition.id, definition, created_at: new Date().toISOString() })
    .onConflictDoUpdate({ target: models.id, set: { definition } });
  forgetRegistry();
}

/** False if no admin has saved one with that id. */
export async function deleteModel(env: Env, id: string): Promise<boolean> {
  const deleted = await drizzle(env.DB).delete(models).where(eq(models.id, id)).returning({ id: models.id });
  forgetRegistry();
  return deleted.length > 0;
}
