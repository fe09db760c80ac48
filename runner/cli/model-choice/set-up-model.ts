import { execaNode } from "execa";
import {
  HOSTED_PROVIDER_IDS,
  HOSTED_PROVIDERS,
  type HostedProvider,
} from "../../../shared/catalog/providers.ts";
import { NewProvider } from "../../../shared/wire/providers.ts";
import type { Connection } from "../../client/connection.ts";
import { hint } from "../../config/hints.ts";
import { installation } from "../../config/installation.ts";
import { hostedUrl } from "../../embedded/discovery/keys.ts";
import { probeServer } from "../../embedded/discovery/servers.ts";
import { tell } from "../../terminal/output.ts";
import { askChoice, askSecret, askText } from "../../terminal/questions.ts";
import { addProvider } from "./add-provider.ts";

/** Offers the ways to get a first model, and does the one that the person picks. */
export async function setUpModel(connection: Connection): Promise<void> {
  const { act } = await askChoice("There is no model to use yet. How do you want to get one?", [
    { label: "Paste a provider's key", act: () => addKey(connection) },
    { label: "Give the URL of a server of your own", act: () => addServer(connection) },
    ...(connection.embedded
      ? [{ label: "Download a model to run on this machine", act: () => runCommand("models", "pull") }]
      : []),
    { label: "See the demo first, which needs none", act: () => runCommand("demo") },
  ]);
  await act();
}

async function addKey(connection: Connection): Promise<void> {
  const { id } = await askChoice(
    "Which provider?",
    HOSTED_PROVIDER_IDS.map((id) => ({ id, label: HOSTED_PROVIDERS[id].title })),
  );
  const { title, keyPage, baseUrl }: HostedProvider = HOSTED_PROVIDERS[id];
  const base_url =
    hostedUrl(id, process.env) ??
    baseUrl.replace("{account}", encodeURIComponent(await askText("Your account id")));
  const api_key = await askSecret(`Your ${title} key, from ${keyPage}`);
  tell((await addProvider(connection, { id, base_url, dialect: id, api_key })).summary);
}

async function addServer(connection: Connection): Promise<void> {
  const BaseUrl = NewProvider.shape.base_url;
  const url = await askText(
    "Its URL, such as http://127.0.0.1:11434",
    (answer) => BaseUrl.safeParse(answer).error?.issues[0]?.message,
  );
  const source = await probeServer(BaseUrl.parse(url));
  if (source) tell((await addProvider(connection, source.provider)).summary);
  else tell(`No model is listed at ${url}. If it needs a key, see: ${hint("providers", "add", "--help")}`);
}

/** If it fails, it has said why, and the choices are offered again. */
async function runCommand(...args: string[]): Promise<void> {
  await execaNode(installation.command, args, {
    stdio: ["inherit", process.stderr, "inherit"],
    ipc: false,
    reject: false,
  });
}
