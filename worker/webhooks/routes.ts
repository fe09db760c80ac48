import { Hono } from "hono";
import { invalidField, notFound } from "../../shared/wire/errors.ts";
import { PageQuery } from "../../shared/wire/lists.ts";
import { NewWebhook, type WebhookStatus } from "../../shared/wire/webhooks.ts";
import type { App, Env } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow } from "../tokens/auth.ts";
import { findToken } from "../tokens/store.ts";
import { createWebhook, deleteWebhook, findWebhook, listWebhooks, type WebhookRow } from "./store.ts";

export const webhookRoutes = new Hono<App>()
  .get("/webhooks", allow("admin"), async (c) => {
    const page = pageOfList(await listWebhooks(c.env), readQuery(c, PageQuery), ({ id }) => id);
    return c.json({ ...page, data: await Promise.all(page.data.map((row) => statusOf(c.env, row))) });
  })

  .post("/webhooks", allow("admin"), async (c) => {
    const settings = await readBody(c, NewWebhook);
    if (settings.token_id !== null && !(await findToken(c.env, settings.token_id)))
      throw invalidField("token_id", `There is no token "${settings.token_id}".`);
    const { webhook, secret } = await createWebhook(c.env, settings);
    await recordChange(c, "webhook.created", webhook.id, webhook);
    return c.json({ ...webhook, secret }, 201);
  })

  .delete("/webhooks/:id", allow("admin"), async (c) => {
    const id = c.req.param("id");
    if (!(await findWebhook(c.env, id))) throw notFound("webhook", id);
    await deleteWebhook(c.env, id);
    await c.env.DISPATCHERS.getByName(id).close();
    await recordChange(c, "webhook.deleted", id);
    return c.json({ id, deleted: true });
  });

async function statusOf(env: Env, { sealed_target: _, ...webhook }: WebhookRow): Promise<WebhookStatus> {
  return { ...webhook, ...(await env.DISPATCHERS.getByName(webhook.id).progress()) };
}
