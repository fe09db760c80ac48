import { catalogOffers } from "../../shared/catalog/index.ts";
import type { Model, NewModel } from "../../shared/wire/models.ts";
import type { models, providers } from "../db/schema.ts";

export type ProviderRow = typeof providers.$inferSelect;
type ModelRow = typeof models.$inferSelect;

/**
 * The models that can be called, by id: those that providers offer, then admins' own entries, which win,
 * then aliases. A route whose provider is gone is left out, and so is a model or alias that leads nowhere.
 */
export function assembleModels(providerRows: ProviderRow[], modelRows: ModelRow[]): Map<string, Model> {
  const assembled = offeredModels(providerRows);
  const providerIds = new Set(providerRows.map(({ id }) => id));
  for (const { id } of modelRows) assembled.delete(id);
  for (const { definition, created_at } of modelRows) {
    if ("alias_of" in definition) continue;
    const routes = definition.routes.filter(({ provider }) => providerIds.has(provider));
    if (routes.length > 0)
      assembled.set(definition.id, listed({ ...definition, routes }, "user", created_at));
  }
  for (const { definition } of modelRows) {
    const target = "alias_of" in definition ? assembled.get(definition.alias_of) : undefined;
    if (target && !target.alias_of)
      assembled.set(definition.id, { ...target, ...definition, source: "user" });
  }
  return assembled;
}

/** Providers that offer the same id become its routes, in the order in which they were added. */
function offeredModels(providerRows: ProviderRow[]): Map<string, Model> {
  const offered = new Map<string, Model>();
  for (const { id: provider, offers, created_at } of providerRows) {
    for (const { id, vision = false, ...offer } of offers ?? catalogOffers(provider)) {
      const { context_window, max_output_tokens } = offer;
      const model =
        offered.get(id) ??
        listed(
          { id, context_window, max_output_tokens, routes: [] },
          offers ? "provider" : "catalog",
          created_at,
        );
      // Any route may be the one to serve a call, so all must take images.
      offered.set(id, {
        ...model,
        vision: vision && model.vision !== false,
        routes: [...model.routes, { provider, ...offer }],
      });
    }
  }
  return offered;
}

function listed(model: NewModel, source: Model["source"], createdAt: string): Model {
  return {
    ...model,
    object: "model",
    created: Math.floor(Date.parse(createdAt) / 1000),
    owned_by: "gatehouse",
    source,
  };
}
