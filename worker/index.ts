import { Hono } from "hono";
import { approvalRoutes } from "./approvals/routes.ts";
import { receiveUpdate } from "./channels/incoming.ts";
import { channelRoutes } from "./channels/routes.ts";
import { consoleRoutes } from "./console/routes.tsx";
import { ticketRoutes } from "./console/tickets.ts";
import { directoryRoutes } from "./directory/routes.ts";
import type { App } from "./env.ts";
import { chatRoutes } from "./gateway/chat.ts";
import { handleError, handleUnknownRoute } from "./http/errors.ts";
import { health, requireSetUp } from "./http/health.ts";
import { discardUnreadBody } from "./http/input.ts";
import { ledgerRoutes } from "./ledger/routes.ts";
import { modelRoutes } from "./models/routes.ts";
import { serveReference } from "./openapi/serve.ts";
import { policyRoutes } from "./policies/routes.ts";
import { providerRoutes } from "./providers/routes.ts";
import { runRoutes } from "./runs/routes.ts";
import { secretRoutes } from "./secrets/routes.ts";
import { authenticate } from "./tokens/auth.ts";
import { tokenRoutes } from "./tokens/routes.ts";
import { webhookRoutes } from "./webhooks/routes.ts";

export { Account } from "./account/account.ts";
export { Mailbox } from "./channels/mailbox.ts";
export { Dispatcher } from "./webhooks/dispatcher.ts";

const app = new Hono<App>()
  .use(discardUnreadBody, requireSetUp)
  .get("/health", health)
  .get("/openapi.json", serveReference)
  .post("/hooks/channels/:id", receiveUpdate)
  .use("/v1/*", authenticate)
  .route("/v1", chatRoutes)
  .route("/v1", modelRoutes)
  .route("/v1", providerRoutes)
  .route("/v1", tokenRoutes)
  .route("/v1", directoryRoutes)
  .route("/v1", policyRoutes)
  .route("/v1", runRoutes)
  .route("/v1", approvalRoutes)
  .route("/v1", ledgerRoutes)
  .route("/v1", channelRoutes)
  .route("/v1", webhookRoutes)
  .route("/v1", ticketRoutes)
  .route("/v1", secretRoutes)
  .notFound(handleUnknownRoute)
  .onError(handleError);

export default app.route("/console", consoleRoutes(app)).get("/", (context) => context.redirect("/console"));
