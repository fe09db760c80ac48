import { Hono } from "hono";
import { randomText } from "../../shared/ids.ts";
import { NewAction } from "../../shared/wire/actions.ts";
import type { ToolCall } from "../../shared/wire/chat.ts";
import { forbidden } from "../../shared/wire/errors.ts";
import { PageQuery } from "../../shared/wire/lists.ts";
import { NewRun, RunPatch } from "../../shared/wire/runs.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { RunQuery } from "../../shared/wire/usage.ts";
import { carryOut } from "../directory/service/carry-out.ts";
import type { App } from "../env.ts";
import { locate } from "../gate/paths.ts";
import { readBody, readQuery } from "../http/input.ts";
import { flushFor } from "../ledger/freshness.ts";
import { queryLedger } from "../ledger/query.ts";
import { unwrap } from "../objects/answer.ts";
import { gateFor, loadAuthority } from "../policies/authority.ts";
import { accountOf } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { accountOwning } from "../tokens/visibility.ts";
import { queryRuns } from "./query.ts";
import { toolsOfRun } from "./tools.ts";

export const runRoutes = new Hono<App>()
  .post("/runs", allow("agent"), async (c) => {
    const settings = await readBody(c, NewRun);
    requireInBounds(c.var.caller, settings.copy_of ?? settings.workspace);
    const { definitions, names } = toolsOfRun(await loadAuthority(c.env, c.var.caller), settings.tools);
    const run = unwrap(
      await accountOf(c.env, c.var.caller.id).openRun({ ...settings, ...(names && { tools: names }) }),
    );
    return c.json({ ...run, tools: definitions }, 201);
  })

  .get("/runs", allowAnyRole, async (c) => {
    const query = readQuery(c, RunQuery);
    await flushFor(c, query);
    const page = await queryRuns(c.env.DB, c.var.caller, query);
    return c.json({ ...page, data: page.data.map(({ run, totals }) => ({ ...run, ...totals })) });
  })

  .get("/runs/:id/timeline", allowAnyRole, async (c) => {
    const run_id = c.req.param("id");
    unwrap(await (await accountOwning(c, "run", run_id)).getRun(run_id));
    await flushFor(c, { run_id });
    return c.json(
      await queryLedger(c.env.DB, c.var.caller, { ...readQuery(c, PageQuery), run_id }, "oldest"),
    );
  })

  .get("/runs/:id", allowAnyRole, async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "run", id);
    return c.json(unwrap(await account.getRun(id)));
  })

  .patch("/runs/:id", allow("agent"), async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "run", id);
    const patch = await readBody(c, RunPatch);
    const tools = patch.tools && toolsOfRun(await loadAuthority(c.env, c.var.caller), patch.tools).names;
    return c.json(unwrap(await account.updateRun(id, { ...patch, ...(tools && { tools }) })));
  })

  .post("/actions", allow("agent"), async (c) => {
    const { run_id, tool, arguments: args, source } = await readBody(c, NewAction);
    const account = await accountOwning(c, "run", run_id);
    const gate = gateFor(await loadAuthority(c.env, c.var.caller), unwrap(await account.standing(run_id)));
    const call: ToolCall = {
      id: `call_${randomText(16)}`,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(args) },
    };
    const judged = gate(call, { source });
    const [action] = unwrap(await account.propose(run_id, [judged]));
    return c.json({ ...judged.judgement, ...action }, 201);
  })

  .post("/actions/:id/execute", allow("agent"), async (c) => {
    const id = c.req.param("id");
    const account = await accountOwning(c, "act", id);
    const executed = account.execute(id, (order) => carryOut(c.env, order));
    // A client that hangs up must not cost the ledger its result.
    c.executionCtx.waitUntil(executed);
    return c.json(unwrap(await executed));
  });

/** A token that is bound to a workspace cannot widen it by naming another for its run. */
function requireInBounds({ workspace: bound }: Token, workspace: string): void {
  if (bound === null || locate(workspace, bound).inWorkspace !== undefined) return;
  throw forbidden(`This token works only in ${bound}.`, "workspace");
}
