import { Hono } from "hono";
import { GateCheck } from "../../shared/wire/actions.ts";
import { conflict, invalidField, notFound } from "../../shared/wire/errors.ts";
import { PageQuery } from "../../shared/wire/lists.ts";
import { BuiltInPolicy, NewPolicy, type Policy } from "../../shared/wire/policies.ts";
import { loadDirectory } from "../directory/directory.ts";
import type { App, Env } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { listTokens } from "../tokens/store.ts";
import { dryRun, loadAuthority } from "./authority.ts";
import { checkExamples } from "./examples.ts";
import { checkReach } from "./reach.ts";
import { deletePolicy, findPolicy, listPolicies, savePolicy } from "./store.ts";

export const policyRoutes = new Hono<App>()
  .get("/policies", allowAnyRole, async (c) =>
    c.json(pageOfList(await listPolicies(c.env), readQuery(c, PageQuery), (policy) => policy.id)),
  )

  .get("/policies/:id", allowAnyRole, async (c) => c.json(await existingPolicy(c.env, c.req.param("id"))))

  .post("/policies", allow("admin"), async (c) => {
    const definition = await readBody(c, NewPolicy);
    refuseBuiltIn(definition.id);
    checkReach(definition, await loadDirectory(c.env));
    checkExamples(definition);
    const policy = await savePolicy(c.env, definition);
    await recordChange(c, "policy.saved", policy.id, policy);
    return c.json(policy, 201);
  })

  .delete("/policies/:id", allow("admin"), async (c) => {
    const { id } = await existingPolicy(c.env, c.req.param("id"));
    refuseBuiltIn(id);
    const user = (await listTokens(c.env)).find((token) => token.policy === id && token.revoked_at === null);
    if (user) throw conflict(`${user.id} uses "${id}". Give it another policy first.`);
    await deletePolicy(c.env, id);
    await recordChange(c, "policy.deleted", id);
    return c.json({ id, deleted: true });
  })

  .post("/gate/check", allowAnyRole, async (c) => {
    const { tool, arguments: args, ...given } = await readBody(c, GateCheck);
    const { caller } = c.var;
    const authority = await loadAuthority(c.env, {
      ...caller,
      policy: given.policy ?? caller.policy,
      workspace: given.workspace ?? caller.workspace,
      // To the gate, a sandbox is the same whoever vouches for it.
      sandbox: (given.sandboxed ?? caller.sandbox === "external") ? "external" : null,
    });
    const { judgement, separateApprover, policy } = dryRun(authority, null, {
      source: "model",
      tool,
      arguments: args,
    });
    return c.json({
      ...judgement,
      separate_approver: separateApprover,
      policy: policy.id,
      policy_version: policy.version,
    });
  });

async function existingPolicy(env: Env, id: string): Promise<Policy> {
  const policy = await findPolicy(env, id);
  if (policy === undefined) throw notFound("policy", id);
  return policy;
}

function refuseBuiltIn(id: string): void {
  if (!BuiltInPolicy.safeParse(id).success) return;
  throw invalidField(
    "id",
    `"${id}" is built in, and cannot be changed. Give your policy another id, and extend it.`,
  );
}
