import type { NewProvider, Provider } from "../../../shared/wire/providers.ts";
import { apiAs, type Connection } from "../../client/connection.ts";
import { saveProvider, summarise, syncProvider } from "../../client/providers.ts";
import { stateFolder } from "../../config/home.ts";
import { leaveToUser } from "../../embedded/discovery/memory.ts";

/** Saves a provider that the user gave by hand, and asks it for its models. */
export async function addProvider(
  connection: Connection,
  wanted: NewProvider,
): Promise<{ provider: Provider; summary: string }> {
  const admin = apiAs(connection, "admin");
  const provider = await saveProvider(admin, wanted);
  if (connection.embedded) await leaveToUser(stateFolder(), provider);
  const synced = await syncProvider(admin, provider.id);
  const unpriced =
    "offers" in synced && synced.offers.length > 0 && synced.offers.every(({ price }) => !price);
  const advice = unpriced
    ? " It lists no prices, and a token with a budget needs them: add it again with --free, or price each model with `models add`."
    : "";
  return { provider, summary: `Added ${provider.id}${summarise(synced)}${advice}` };
}
