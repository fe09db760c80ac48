import { Hono } from "hono";
import { notFound } from "../../shared/wire/errors.ts";
import { PageQuery } from "../../shared/wire/lists.ts";
import { NewProvider } from "../../shared/wire/providers.ts";
import type { App, Env } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import type { ProviderRow } from "../models/assemble.ts";
import { freshRegistry } from "../models/registry.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow } from "../tokens/auth.ts";
import { listOffers } from "./listing.ts";
import { deleteProvider, describeProvider, keyOf, saveOffers, saveProvider } from "./store.ts";

export const providerRoutes = new Hono<App>()
  .get("/providers", allow("admin"), async (c) => {
    const providers = [...(await freshRegistry(c.env)).providers.values()].map(describeProvider);
    return c.json(pageOfList(providers, readQuery(c, PageQuery), (provider) => provider.id));
  })

  .post("/providers", allow("admin"), async (c) => {
    const provider = describeProvider(await saveProvider(c.env, await readBody(c, NewProvider)));
    await recordChange(c, "provider.saved", provider.id, provider);
    return c.json(provider, 201);
  })

  .get("/providers/:id", allow("admin"), async (c) =>
    c.json(describeProvider(await requireProvider(c.env, c.req.param("id")))),
  )

  .delete("/providers/:id", allow("admin"), async (c) => {
    const { id } = await requireProvider(c.env, c.req.param("id"));
    await deleteProvider(c.env, id);
    await recordChange(c, "provider.deleted", id);
    return c.json({ id, deleted: true });
  })

  .post("/providers/:id/sync", allow("admin"), async (c) => {
    const row = await requireProvider(c.env, c.req.param("id"));
    const offers = await listOffers(describeProvider(row), await keyOf(c.env, row));
    await saveOffers(c.env, row.id, offers);
    await recordChange(c, "provider.synced", row.id, { models: offers.length });
    return c.json({ provider: row.id, offers });
  });

async function requireProvider(env: Env, id: string): Promise<ProviderRow> {
  const row = (await freshRegistry(env)).providers.get(id);
  if (row === undefined) throw notFound("provider", id);
  return row;
}
