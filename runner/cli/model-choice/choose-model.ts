import { countOf, formatPrice } from "../../../shared/figures.ts";
import { didYouMean } from "../../../shared/suggest.ts";
import { Model } from "../../../shared/wire/models.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { apiAs, type Connection, findApi } from "../../client/connection.ts";
import { loadConfig } from "../../config/config.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { goneProviders } from "../../embedded/discovery/memory.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import { bestModel, DEFAULT_ALIAS, ROOMY_WINDOW } from "./default-model.ts";
import { unheardProviders, whyNoModel } from "./no-model.ts";
import { askForPrice, isPriced } from "./price.ts";

/** The model for a run: the one that was asked for, or else a default, which a person may have to set up. */
export async function chooseModel(
  connection: Connection,
  requested: string | undefined,
  workspace?: string,
): Promise<Model> {
  const named = await (requested === undefined
    ? configuredModel(connection, workspace)
    : findModel(connection, requested, ""));
  if (named) return named;
  let model = await pickDefault(connection);
  while (!model) {
    if (!hasTerminal() || !findApi(connection, "admin")) throw new UsageError(await whyNoDefault(connection));
    for (const line of await unheardProviders(connection)) tell(line);
    await (await import("./set-up-model.ts")).setUpModel(connection);
    model = await pickDefault(connection);
  }
  if (model.id !== DEFAULT_ALIAS) announce(model, connection);
  return model;
}

/** The model that the environment or a config file names, if any. */
export async function configuredModel(
  connection: Connection,
  workspace?: string,
): Promise<Model | undefined> {
  const { values, sourceOf } = loadConfig({ home: stateFolder(), workspace });
  if (values.model === undefined) return undefined;
  return findModel(connection, values.model, ` (from ${sourceOf("model").where})`);
}

/** The model to use when none is named. It asks nothing and says nothing. */
export async function pickDefault(connection: Connection): Promise<Model | undefined> {
  const [models, token] = await Promise.all([
    listModels(connection),
    apiAs(connection, "agent").send("GET /v1/me", TokenStatus),
  ]);
  return bestModel(models, { token, goneProviders: connection.embedded ? goneProviders(stateFolder()) : [] });
}

async function findModel(connection: Connection, id: string, origin: string): Promise<Model> {
  const models = await listModels(connection);
  const model = models.find((candidate) => candidate.id === id);
  if (model) return model;
  const missing = `This token has no model "${id}"${origin}.`;
  if (models.length === 0) throw new UsageError(`${missing} ${await whyNoModel(connection)}`);
  throw new UsageError(
    `${missing}${didYouMean(
      id,
      models.map((known) => known.id),
    )} See them all: ${hint("models")}`,
  );
}

export async function whyNoDefault(connection: Connection): Promise<string> {
  const unpriced = (await listModels(connection)).find((model) => !isPriced(model));
  return unpriced ? askForPrice(unpriced) : whyNoModel(connection);
}

function listModels(connection: Connection): Promise<Model[]> {
  return apiAs(connection, "agent").list("/v1/models", Model);
}

function announce({ id, routes: [route], context_window }: Model, connection: Connection): void {
  const terms = formatPrice(route?.price).replace(/ out$/, " out, a million tokens");
  const forGood = findApi(connection, "admin")
    ? `run: ${hint("models", "alias", DEFAULT_ALIAS, "ID")}`
    : "set GATEHOUSE_MODEL.";
  tell(`Using ${id} at ${route?.provider} (${terms}). To change it, pass -m ID or ${forGood}`);
  if (context_window < ROOMY_WINDOW) {
    tell(
      `Its window is ${countOf(context_window, "token")}, which is little for coding. Start its server with a larger one (OLLAMA_CONTEXT_LENGTH, or llama-server's -c), or state the real one with \`models add\`.`,
    );
  }
}
