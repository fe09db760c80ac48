import { catalogOffers } from "../../shared/catalog/index.ts";
import { SyncResult } from "../../shared/wire/models.ts";
import { type NewProvider, Provider } from "../../shared/wire/providers.ts";
import { hint } from "../config/hints.ts";
import { type Api, GatewayError } from "./api.ts";
import { type Connection, findApi } from "./connection.ts";

/** What a sync found, or why the provider did not say. Then the models that it had before still stand. */
export type Synced = SyncResult | { provider: string; error: string };

export function saveProvider(admin: Api, provider: NewProvider): Promise<Provider> {
  return admin.send("POST /v1/providers", Provider, { body: provider });
}

/** The providers, if this user may see them. They only add to an error, which a second one must not hide. */
export async function providersForAdvice(connection: Connection): Promise<Provider[]> {
  try {
    return (await findApi(connection, "admin")?.list("/v1/providers", Provider)) ?? [];
  } catch (error) {
    if (error instanceof GatewayError) return [];
    throw error;
  }
}

/** Where the providers that an error names are. The gateway tells only an admin, since a URL can hold a secret. */
export async function addressesIn(message: string, connection: Connection): Promise<string[]> {
  return (await providersForAdvice(connection))
    .filter(({ id }) => message.includes(`Provider "${id}"`))
    .map(({ id, base_url }) => `The provider ${id} is at ${base_url}`);
}

/** Has the gateway ask a provider for its models. */
export async function syncProvider(admin: Api, id: string): Promise<Synced> {
  try {
    return await admin.send(`POST /v1/providers/${encodeURIComponent(id)}/sync`, SyncResult);
  } catch (error) {
    if (error instanceof GatewayError && error.code.startsWith("provider_"))
      return { provider: id, error: error.message };
    throw error;
  }
}

/** The end of a sentence that begins with a new provider's name. */
export function summarise(synced: Synced): string {
  if ("offers" in synced) {
    const count = synced.offers.length;
    return count === 0
      ? ", but none of its models can chat and call tools."
      : `, with ${count} model${count === 1 ? "" : "s"}.`;
  }
  const fallback =
    catalogOffers(synced.provider).length > 0 ? " The catalog's models are used meanwhile." : "";
  return `. ${synced.error}${fallback} To try again: ${hint("models", "sync", synced.provider)}`;
}
