import { type Context, Hono } from "hono";
import { hashJson } from "../../shared/hash.ts";
import {
  type CapabilityDetails,
  CapabilityPatch,
  CapabilityQuery,
  NewCapability,
} from "../../shared/wire/capabilities.ts";
import { invalidField, notFound } from "../../shared/wire/errors.ts";
import type { App } from "../env.ts";
import { couldUse } from "../gate/policies.ts";
import { readBody, readQuery } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import { loadAuthority } from "../policies/authority.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { checkNames, definitionOf } from "./definition.ts";
import { BUILT_IN_DIRECTORY, type DirectoryEntry, readDirectory } from "./directory.ts";
import { entryOf } from "./entries.ts";
import { searchCapabilities } from "./search.ts";
import { deleteRow, otherNames, patchRow, saveRow } from "./store.ts";

export const directoryRoutes = new Hono<App>()
  .get("/capabilities", allowAnyRole, async (c) => {
    const { q, runs_in, ...page } = readQuery(c, CapabilityQuery);
    const listed = (await visibleCapabilities(c)).filter((one) => one.runs_in === (runs_in ?? one.runs_in));
    return c.json(pageOfList(q ? searchCapabilities(listed, q) : listed, page, ({ name }) => name));
  })

  .get("/capabilities/:name", allowAnyRole, async (c) =>
    c.json(await visibleCapability(c, c.req.param("name"))),
  )

  .post("/capabilities", allow("admin"), async (c) => {
    const input = await readBody(c, NewCapability);
    refuseBuiltIn(input.name);
    const definition = definitionOf(input);
    const builtIn = [...BUILT_IN_DIRECTORY.values()].map(({ capability }) => capability);
    checkNames(input, [...builtIn, ...(await otherNames(c.env, input.name))]);
    const entry = entryOf(await saveRow(c.env, input, definition), definition);
    // Approvers read the ledger, and a template is not theirs to see.
    const { parameters: _, ...summary } = entry.capability;
    await recordChange(c, "capability.saved", input.name, {
      ...summary,
      definition_hash: hashJson(definition),
    });
    return c.json(detailsOf(entry), 201);
  })

  .patch("/capabilities/:name", allow("admin"), async (c) => {
    const capability = await visibleCapability(c, c.req.param("name"));
    const patch = await readBody(c, CapabilityPatch);
    await patchRow(c.env, capability.name, patch);
    await recordChange(c, "capability.updated", capability.name, patch);
    return c.json({ ...capability, ...patch });
  })

  .delete("/capabilities/:name", allow("admin"), async (c) => {
    const { name } = await visibleCapability(c, c.req.param("name"));
    refuseBuiltIn(name);
    await deleteRow(c.env, name);
    await recordChange(c, "capability.deleted", name);
    return c.json({ id: name, deleted: true });
  });

/** An agent sees what it could use, and only an admin sees how a request is made. */
async function visibleCapabilities({ env, var: { caller } }: Context<App>): Promise<CapabilityDetails[]> {
  if (caller.role === "admin") return [...(await readDirectory(env)).values()].map(detailsOf);
  const { policy, directory } = await loadAuthority(env, caller);
  return [...directory.values()]
    .map(({ capability }) => capability)
    .filter((capability) => caller.role !== "agent" || (capability.enabled && couldUse(policy, capability)));
}

async function visibleCapability(c: Context<App>, name: string): Promise<CapabilityDetails> {
  const capability = (await visibleCapabilities(c)).find((visible) => visible.name === name);
  if (capability === undefined) throw notFound("capability", name);
  return capability;
}

function detailsOf({ capability, service }: DirectoryEntry): CapabilityDetails {
  return { ...capability, request: service?.request, has_secret: service?.hasSecret };
}

function refuseBuiltIn(name: string): void {
  if (!BUILT_IN_DIRECTORY.has(name)) return;
  throw invalidField("name", `"${name}" is built in. It can only be disabled, or given another description.`);
}
