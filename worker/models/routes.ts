import { Hono } from "hono";
import { isJsonObject } from "../../shared/json.ts";
import { didYouMean } from "../../shared/suggest.ts";
import { conflict, invalidField } from "../../shared/wire/errors.ts";
import { ModelQuery, NewAlias, NewModel } from "../../shared/wire/models.ts";
import type { App } from "../env.ts";
import { readJson, readQuery, validate } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { freshRegistry, type Registry, requireModel, usableBy } from "./registry.ts";
import { deleteModel, saveModel } from "./store.ts";

export const modelRoutes = new Hono<App>()
  .get("/models", allowAnyRole, async (c) => {
    const usable = [...usableBy(c.var.caller, await freshRegistry(c.env)).models.values()];
    return c.json({ object: "list", ...pageOfList(usable, readQuery(c, ModelQuery), (model) => model.id) });
  })

  .get("/models/:id{.+}", allowAnyRole, async (c) =>
    c.json(requireModel(usableBy(c.var.caller, await freshRegistry(c.env)), c.req.param("id"))),
  )

  .post("/models", allow("admin"), async (c) => {
    const { value } = await readJson(c.req.raw);
    const registry = await freshRegistry(c.env);
    const definition =
      isJsonObject(value) && "alias_of" in value
        ? checkAlias(validate(NewAlias, value), registry)
        : checkRoutes(validate(NewModel, value), registry);
    await saveModel(c.env, definition);
    await recordChange(c, "model.saved", definition.id, definition);
    return c.json(requireModel(await freshRegistry(c.env), definition.id), 201);
  })

  .delete("/models/:id{.+}", allow("admin"), async (c) => {
    const id = c.req.param("id");
    if (!(await deleteModel(c.env, id))) {
      const providers = requireModel(await freshRegistry(c.env), id).routes.map((route) => route.provider);
      throw conflict(
        `"${id}" is no entry of yours: ${providers.join(" and ")} offers it. Remove the provider, or leave the model off a token's allowlist.`,
      );
    }
    await recordChange(c, "model.deleted", id);
    return c.json({ id, deleted: true });
  });

function checkRoutes(model: NewModel, { providers }: Registry): NewModel {
  for (const [index, { provider }] of model.routes.entries()) {
    if (providers.has(provider)) continue;
    const advice = didYouMean(provider, providers.keys()) || " Add it first.";
    throw invalidField(`routes[${index}].provider`, `There is no provider "${provider}".${advice}`);
  }
  return model;
}

/** An alias is one step from a model, so there are no chains to follow and no loops. */
function checkAlias(alias: NewAlias, registry: Registry): NewAlias {
  const target = requireModel(registry, alias.alias_of);
  if (target.alias_of !== undefined) {
    throw invalidField(
      "alias_of",
      `"${target.id}" is itself an alias. Name the model, "${target.alias_of}".`,
    );
  }
  const dependent = [...registry.models.values(), alias].find((model) => model.alias_of === alias.id);
  if (dependent)
    throw invalidField("id", `"${alias.id}" cannot become an alias: "${dependent.id}" is an alias of it.`);
  return alias;
}
