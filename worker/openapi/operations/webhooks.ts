import { Deleted, PageQuery, pageOf } from "../../../shared/wire/lists.ts";
import { CreatedWebhook, NewWebhook, WebhookStatus } from "../../../shared/wire/webhooks.ts";
import type { Operations } from "../operation.ts";

export const WEBHOOKS: Operations = {
  "GET /v1/webhooks": {
    id: "listWebhooks",
    summary: "List webhooks, and how their deliveries stand",
    roles: ["admin"],
    query: PageQuery,
    answer: pageOf(WebhookStatus),
  },
  "POST /v1/webhooks": {
    id: "createWebhook",
    summary: "Have events posted to a URL",
    notes: "This is the only answer that holds its signing `secret`.",
    roles: ["admin"],
    body: NewWebhook,
    status: 201,
    answer: CreatedWebhook,
  },
  "DELETE /v1/webhooks/{id}": {
    id: "deleteWebhook",
    summary: "Remove a webhook, with its undelivered events",
    roles: ["admin"],
    answer: Deleted,
    errors: ["not_found"],
  },
};
