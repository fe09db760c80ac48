import { rmSync } from "node:fs";
import { Model } from "../../../shared/wire/models.ts";
import { apiAs, type Connection } from "../../client/connection.ts";
import { saveProvider } from "../../client/providers.ts";
import { startGateway } from "../../embedded/host.ts";
import { temporaryFolder } from "../../workspace/temporary-folder.ts";
import { SAMPLE_SOLUTION } from "./sample.ts";
import { SCRIPTED_MODEL_NAME, startScriptedModel } from "./scripted-model.ts";

/** Where the demo plays: a gateway, the state folder for the run, and a model. */
export interface Stage {
  connection: Connection;
  home: string;
  model: string;
}

/** Made up, so that the ledger has a cost to show. */
const PRICE = { input: 0.15, output: 0.6 };

/** Plays on a gateway of its own with the scripted model, and leaves nothing of either behind. */
export async function onScriptedStage(play: (stage: Stage) => Promise<void>): Promise<void> {
  const home = temporaryFolder("demo-state");
  const server = await startScriptedModel(SAMPLE_SOLUTION);
  try {
    const { connection, stop } = await startGateway({ home, port: 0 });
    await addScriptedModel(connection, server.baseUrl)
      .then((model) => play({ connection, home, model }))
      .finally(stop);
  } finally {
    await server.close();
    rmSync(home, { recursive: true, force: true });
  }
}

async function addScriptedModel(connection: Connection, base_url: string): Promise<string> {
  const admin = apiAs(connection, "admin");
  const id = SCRIPTED_MODEL_NAME;
  await saveProvider(admin, { id, base_url });
  const body = { id, context_window: 32_768, routes: [{ provider: id, model: id, price: PRICE }] };
  return (await admin.send("POST /v1/models", Model, { body })).id;
}
