import { type Command, Option } from "commander";
import {
  HOSTED_PROVIDER_IDS,
  HOSTED_PROVIDERS,
  type HostedProvider,
  isHostedProvider,
} from "../../../shared/catalog/providers.ts";
import { formatTime } from "../../../shared/figures.ts";
import { FREE } from "../../../shared/money.ts";
import { didYouMean } from "../../../shared/suggest.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import { DialectName, NewProvider, Provider } from "../../../shared/wire/providers.ts";
import { apiAs } from "../../client/connection.ts";
import { UsageError } from "../../config/errors.ts";
import { stateFolder } from "../../config/home.ts";
import { exportedKey, hostedUrl } from "../../embedded/discovery/keys.ts";
import { leaveToUser } from "../../embedded/discovery/memory.ts";
import { LOCAL_SERVERS, probeServer } from "../../embedded/discovery/servers.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import type { Column } from "../../terminal/table.ts";
import { seconds } from "../flags.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { addProvider } from "../model-choice/add-provider.ts";
import { noModelAdvice } from "../model-choice/no-model.ts";
import { readUnseen } from "../secret-flags.ts";
import { openConnection, openSession } from "../session.ts";

const KNOWN_IDS = [...HOSTED_PROVIDER_IDS, ...LOCAL_SERVERS.map(({ id }) => id)];

const COLUMNS: Column<Provider>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "dialect", cell: ({ dialect }) => dialect },
  { title: "key", cell: ({ has_key }) => (has_key ? "stored" : "none") },
  { title: "synced (UTC)", cell: ({ synced_at }) => (synced_at ? formatTime(synced_at) : "never") },
  { title: "base URL", cell: ({ base_url }) => base_url },
];

export function define(command: Command): void {
  defineList(command, "List the providers").action(list);
  command
    .command("add")
    .description("Add a provider, or replace one, and ask it for its models")
    .argument("<id>", `a name of your own, or one that needs no --base-url: ${KNOWN_IDS.join(", ")}`)
    .option("--base-url <url>", "where its OpenAI-compatible API is")
    .addOption(new Option("--dialect <name>", "how it wants requests written").choices(DialectName.options))
    .option("--key-env <variable>", "read its key from this environment variable")
    .addOption(new Option("--key-stdin", "read its key from standard input").conflicts("keyEnv"))
    .option("--free", "the models that it lists with no price cost nothing")
    .option("--first-token-timeout <seconds>", "how long a reply may take to start", seconds)
    .option("--idle-timeout <seconds>", "how long a reply may pause", seconds)
    .option(...JSON_FLAG)
    .action(add);
  command
    .command("remove <id>")
    .description("Remove a provider and its key. Discovery will not bring it back")
    .option(...JSON_FLAG)
    .action(remove);
}

async function list({ json }: JsonFlag): Promise<void> {
  const connection = await openSession();
  const providers = await apiAs(connection, "admin").list("/v1/providers", Provider);
  printList(providers, { json, columns: COLUMNS, empty: noModelAdvice(connection) });
}

interface AddFlags extends JsonFlag {
  baseUrl?: string;
  dialect?: DialectName;
  keyEnv?: string;
  keyStdin?: boolean;
  free?: boolean;
  firstTokenTimeout?: number;
  idleTimeout?: number;
}

async function add(id: string, flags: AddFlags): Promise<void> {
  const base_url = baseUrlFor(id, flags);
  const api_key = await keyFor(id, flags);
  const local = LOCAL_SERVERS.find((server) => server.id === id);
  const dialect = flags.dialect ?? local?.dialect ?? DialectName.safeParse(id).data;
  // No discovery here: it could send this very key to the usual URL, in place of the one given.
  const { provider, summary } = await addProvider(await openConnection(), {
    id,
    base_url,
    api_key,
    dialect: dialect ?? (api_key ? undefined : (await probeServer(base_url))?.provider.dialect),
    default_price: flags.free || local ? FREE : undefined,
    first_token_timeout_s: flags.firstTokenTimeout,
    idle_timeout_s: flags.idleTimeout,
  });
  printResult(provider, flags, summary);
  if (flags.json) tell(summary);
}

async function remove(id: string, flags: JsonFlag): Promise<void> {
  const connection = await openConnection();
  const admin = apiAs(connection, "admin");
  const path = `/v1/providers/${encodeURIComponent(id)}` as const;
  const provider = await admin.send(`GET ${path}`, Provider);
  const deleted = await admin.send(`DELETE ${path}`, Deleted);
  if (connection.embedded) await leaveToUser(stateFolder(), provider);
  printResult(deleted, flags, `Removed ${id}.`);
}

function baseUrlFor(id: string, { baseUrl }: AddFlags): string {
  const usual = isHostedProvider(id)
    ? hostedUrl(id, process.env)
    : LOCAL_SERVERS.find((server) => server.id === id)?.usualUrl;
  if (baseUrl === undefined && usual === undefined) {
    const hosted: HostedProvider | undefined = isHostedProvider(id) ? HOSTED_PROVIDERS[id] : undefined;
    if (hosted)
      throw new UsageError(`${hosted.title}'s URL has your account id in it. Set ${hosted.accountVariable}.`);
    throw new UsageError(
      `"${id}" is not a known provider, so it needs --base-url.${didYouMean(id, KNOWN_IDS)}`,
    );
  }
  const url = NewProvider.shape.base_url.safeParse(baseUrl ?? usual);
  if (url.success) return url.data;
  throw new UsageError(`That base URL will not do: ${url.error.issues[0]?.message}.`);
}

/** No flag takes the key itself, which would show in the process list and the shell's history. */
async function keyFor(id: string, { keyEnv, keyStdin }: AddFlags): Promise<string | undefined> {
  if (keyEnv !== undefined || keyStdin) return readUnseen("key", keyEnv);
  if (!isHostedProvider(id)) return undefined;
  const { title, keyVariables, keyPage } = HOSTED_PROVIDERS[id];
  const exported = exportedKey(id, process.env);
  if (exported) return exported.value;
  if (hasTerminal())
    return (await import("../../terminal/questions.ts")).askSecret(`Your ${title} key, from ${keyPage}`);
  throw new UsageError(
    `${title} needs a key, from ${keyPage}. Export ${keyVariables[0]}, or pipe it in with --key-stdin.`,
  );
}
