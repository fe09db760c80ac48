import { Capability } from "../../../../shared/wire/capabilities.ts";
import { Model, type NewAlias, type NewModel } from "../../../../shared/wire/models.ts";
import { Policy } from "../../../../shared/wire/policies.ts";
import { Provider } from "../../../../shared/wire/providers.ts";
import { Api, GatewayError } from "../../../client/api.ts";
import { apiAs } from "../../../client/connection.ts";
import { saveProvider, summarise, syncProvider } from "../../../client/providers.ts";
import { hint } from "../../../config/hints.ts";
import { stateFolder } from "../../../config/home.ts";
import { connectEmbedded, hasEmbeddedState } from "../../../embedded/connect.ts";
import { hasTerminal, tell } from "../../../terminal/output.ts";
import { askChoice, askSecret } from "../../../terminal/questions.ts";
import { exportedKeyFor, isPrivate } from "./provider-copy.ts";
import type { DeploymentRecord } from "./record.ts";

/** Asks once for each deployment, unless a flag has answered. */
export async function offerCopy(
  record: DeploymentRecord,
  token: string,
  flag: boolean | undefined,
): Promise<void> {
  const { url, name, offered_copy } = record.content;
  if (!hasEmbeddedState(stateFolder())) {
    if (flag) tell("There is no embedded gateway to copy from.");
    return;
  }
  if (flag === undefined && offered_copy) return;
  const what = "the embedded gateway's providers, models and policies";
  if (flag === undefined && !hasTerminal())
    return tell(`To copy ${what}: ${hint("deploy", "--name", name, "--copy")}`);
  if (flag ?? (await agrees(`Copy ${what}, with any of their keys that are exported here?`))) {
    const from = apiAs(await connectEmbedded({ onNotice: tell }), "admin");
    const to = new Api({ url, token });
    for (const copy of [copyProviders, copyModels, copyPolicies]) await copy(from, to);
    const own = (await from.list("/v1/capabilities", Capability)).filter(({ built_in }) => !built_in);
    if (own.length > 0)
      tell(`Not copied: the capabilities ${own.map(({ name }) => name).join(", ")}. Add them again.`);
    tell("Tokens, spend, the ledger, channels and webhooks stay in the embedded gateway.");
  }
  record.save({ offered_copy: true });
}

async function copyProviders(from: Api, to: Api): Promise<void> {
  const existing = await to.list("/v1/providers", Provider);
  for (const { has_key, synced_at: _local, ...provider } of await from.list("/v1/providers", Provider)) {
    await copyOne(`provider ${provider.id}`, existing.some(hasId(provider.id)), async () => {
      if (isPrivate(provider.base_url)) throw new Skip(`Cloudflare cannot reach ${provider.base_url}.`);
      const api_key = has_key ? await findKeyOf(provider) : undefined;
      await saveProvider(to, { ...provider, api_key });
      return summarise(await syncProvider(to, provider.id));
    });
  }
}

async function findKeyOf(provider: Pick<Provider, "id" | "base_url">): Promise<string> {
  const exported = exportedKeyFor(provider, process.env);
  if (exported !== undefined) return exported;
  if (hasTerminal() && (await agrees(`${provider.id} needs its key. Paste it now?`)))
    return askSecret(`The key for ${provider.base_url}`);
  throw new Skip(
    "A gateway never gives a key back. Copy again in a terminal to paste it, or use `providers add`.",
  );
}

/** Only the user's own entries: providers bring the rest. Aliases come last, after the models that they name. */
async function copyModels(from: Api, to: Api): Promise<void> {
  const providers = await to.list("/v1/providers", Provider);
  const existing = (await to.list("/v1/models", Model)).filter(({ source }) => source === "user");
  const own = (await from.list("/v1/models", Model)).filter(({ source }) => source === "user");
  for (const model of own.toSorted((a, b) => Number(!!a.alias_of) - Number(!!b.alias_of))) {
    const {
      object: _object,
      created: _created,
      owned_by: _owner,
      source: _source,
      alias_of,
      ...definition
    } = model;
    await copyOne(`model ${model.id}`, existing.some(hasId(model.id)), async () => {
      const routes = model.routes.filter(({ provider }) => providers.some(hasId(provider)));
      if (routes.length === 0) throw new Skip("None of its providers was copied.");
      const body: NewModel | NewAlias = alias_of ? { id: model.id, alias_of } : { ...definition, routes };
      await to.send("POST /v1/models", Model, { body });
      const lost = alias_of ? [] : model.routes.filter((route) => !routes.includes(route));
      return lost.length === 0
        ? "."
        : `, without its route to ${lost.map(({ provider }) => provider).join(" or ")}.`;
    });
  }
}

async function copyPolicies(from: Api, to: Api): Promise<void> {
  const existing = await to.list("/v1/policies", Policy);
  for (const { built_in, version: _version, ...body } of await from.list("/v1/policies", Policy)) {
    if (built_in) continue;
    await copyOne(`policy ${body.id}`, existing.some(hasId(body.id)), async () => {
      await to.send("POST /v1/policies", Policy, { body });
      return ".";
    });
  }
}

/** Why one thing is not copied. The rest still are. */
class Skip extends Error {}

/** `copy` gives the end of the sentence that reports it. Nothing on the deployment is ever replaced. */
async function copyOne(what: string, exists: boolean, copy: () => Promise<string>): Promise<void> {
  if (exists) return tell(`Not copied: ${what}. The deployment has its own.`);
  try {
    tell(`Copied ${what}${await copy()}`);
  } catch (error) {
    const isRefused =
      error instanceof GatewayError && ["invalid_request", "model_not_found"].includes(error.code);
    if (!(isRefused || error instanceof Skip)) throw error;
    tell(`Not copied: ${what}. ${error.message}`);
  }
}

async function agrees(question: string): Promise<boolean> {
  return (await askChoice(question, [{ label: "Yes" }, { label: "No" }])).label === "Yes";
}

function hasId(wanted: string): (item: { id: string }) => boolean {
  return ({ id }) => id === wanted;
}
