import { Hono } from "hono";
import {
  ApprovalQuery,
  Decision,
  GrantQuery,
  MAX_REDEEM_WAIT_S,
  RedeemQuery,
  RedeemRequest,
} from "../../shared/wire/approvals.ts";
import { notFound } from "../../shared/wire/errors.ts";
import type { App } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { flushFor } from "../ledger/freshness.ts";
import { unwrap } from "../objects/answer.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { nameTokens } from "../tokens/store.ts";
import { accountOwning, canSee } from "../tokens/visibility.ts";
import { pageOfGrants } from "./grants.ts";
import { requireIndependence } from "./independence.ts";
import { queryApprovals } from "./query.ts";
import { redeemWhenDecided } from "./wait.ts";

export const approvalRoutes = new Hono<App>()
  .get("/approvals", allowAnyRole, async (c) => {
    const query = readQuery(c, ApprovalQuery);
    await flushFor(c, query);
    const page = await queryApprovals(c.env.DB, c.var.caller, query);
    const names = await nameTokens(
      c.env,
      page.data.map(({ token_id }) => token_id),
    );
    const data = page.data.map((approval) => ({ ...approval, token_name: names.get(approval.token_id) }));
    return c.json({ ...page, data });
  })

  .get("/approvals/:id", allowAnyRole, async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "apr", id);
    return c.json(unwrap(await account.getApproval(id)));
  })

  .post("/approvals/:id/decision", allow("approver", "admin"), async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "apr", id);
    const decision = await readBody(c, Decision);
    if (decision.decision === "approve")
      await requireIndependence(c.env, c.var.caller, unwrap(await account.getApproval(id)), decision);
    return c.json(unwrap(await account.decide(id, { ...decision, by: c.var.caller })));
  })

  .post("/approvals/:id/redeem", allow("agent"), async (c) => {
    const approvalId = c.req.param("id");
    const account = await accountOwning(c, "apr", approvalId);
    const { key } = await readBody(c, RedeemRequest);
    const waitMs = Math.min(readQuery(c, RedeemQuery).wait, MAX_REDEEM_WAIT_S) * 1000;
    const wait = { env: c.env, token: c.var.caller, approvalId, key, waitMs, signal: c.req.raw.signal };
    return c.json(await redeemWhenDecided(account, wait));
  })

  .get("/grants", allowAnyRole, async (c) => {
    const { token_id, ...page } = readQuery(c, GrantQuery);
    if (token_id !== undefined && !(await canSee(c.env, c.var.caller, token_id)))
      throw notFound("token", token_id);
    return c.json(await pageOfGrants(c.env, c.var.caller, { token_id, ...page }));
  })

  .delete("/grants/:id", allow("approver", "admin"), async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "grt", id);
    await recordChange(c, "grant.removed", id, unwrap(await account.removeGrant(id)));
    return c.json({ id, deleted: true });
  });
