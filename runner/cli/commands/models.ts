import { type Command, Option } from "commander";
import { countOf, formatCount, formatPrice } from "../../../shared/figures.ts";
import { FREE, type Price } from "../../../shared/money.ts";
import { Deleted } from "../../../shared/wire/lists.ts";
import { Model, type NewAlias, type NewModel } from "../../../shared/wire/models.ts";
import { Provider } from "../../../shared/wire/providers.ts";
import { GatewayError } from "../../client/api.ts";
import { apiAs } from "../../client/connection.ts";
import { syncProvider } from "../../client/providers.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import type { Column } from "../../terminal/table.ts";
import { repeatable, usd, wholeNumber } from "../flags.ts";
import { defineList, JSON_FLAG, type JsonFlag, printList, printResult } from "../listing.ts";
import { inOrderOfMerit } from "../model-choice/default-model.ts";
import { noModelAdvice, whyNoModel } from "../model-choice/no-model.ts";
import { openSession } from "../session.ts";

const COLUMNS: Column<Model>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "window", cell: ({ context_window }) => formatCount(context_window), right: true },
  { title: "a million tokens", cell: ({ routes }) => formatPrice(routes[0]?.price) },
  { title: "source", cell: ({ source }) => source },
  {
    title: "served by",
    cell: ({ alias_of, routes }) =>
      alias_of ? `alias of ${alias_of}` : routes.map(({ provider }) => provider).join(", "),
  },
];

export function define(command: Command): void {
  defineList(command, "List the models, best default first").action(list);
  command
    .command("add <id>")
    .description("Add a model of your own, or replace the catalog's entry")
    .requiredOption(
      "--route <provider[/name]>",
      "who serves it, and under what name; repeat for fallbacks",
      repeatable,
    )
    .requiredOption("--window <tokens>", "its context window", wholeNumber)
    .option("--max-output <tokens>", "its longest reply", wholeNumber)
    .option("--input-price <usd>", "for a million prompt tokens", usd)
    .option("--output-price <usd>", "for a million completion tokens", usd)
    .option("--cached-price <usd>", "for a million cached prompt tokens", usd)
    .addOption(
      new Option("--free", "it costs nothing").conflicts(["inputPrice", "outputPrice", "cachedPrice"]),
    )
    .option("--vision", "it takes images")
    .option("--recover-tool-calls", "turn tool calls that it writes as text into real ones")
    .option(...JSON_FLAG)
    .action(add);
  command
    .command("alias <alias> <model>")
    .description('Give a model another id. Runs use the alias "default"')
    .option(...JSON_FLAG)
    .action(alias);
  command
    .command("remove <id>")
    .description("Remove a model or an alias that you added")
    .option(...JSON_FLAG)
    .action(remove);
  command
    .command("sync [provider]")
    .description("Ask the providers for their models, windows and prices")
    .option(...JSON_FLAG)
    .action(sync);
}

async function list({ json }: JsonFlag): Promise<void> {
  const connection = await openSession();
  const models = await apiAs(connection, "admin", "agent", "approver").list("/v1/models", Model);
  const empty = models.length === 0 ? await whyNoModel(connection) : "";
  printList(inOrderOfMerit(models), { json, columns: COLUMNS, empty });
}

interface AddFlags extends JsonFlag {
  route: string[];
  window: number;
  maxOutput?: number;
  inputPrice?: number;
  outputPrice?: number;
  cachedPrice?: number;
  free?: boolean;
  vision?: boolean;
  recoverToolCalls?: boolean;
}

async function add(id: string, flags: AddFlags): Promise<void> {
  const price = priceFrom(flags);
  const model = await save({
    id,
    context_window: flags.window,
    max_output_tokens: flags.maxOutput,
    vision: flags.vision,
    recover_tool_calls: flags.recoverToolCalls,
    routes: flags.route.map((route) => {
      const [provider = "", ...name] = route.split("/");
      return { provider, model: name.join("/") || id, price };
    }),
  });
  printResult(model, flags, `Saved ${id}. Try it: ${hint("models", "test", id)}`);
  if (model.routes.some((route) => !route.price)) {
    tell(
      "It has no price, so a token with a budget cannot use it. Give --input-price and --output-price, or --free.",
    );
  }
}

async function alias(id: string, target: string, flags: JsonFlag): Promise<void> {
  const model = await save({ id, alias_of: target }).catch((error: unknown) => {
    if (!(error instanceof GatewayError && error.code === "model_not_found")) throw error;
    throw new UsageError(`${error.message} Give the new name first, then one from: ${hint("models")}`);
  });
  printResult(model, flags, `${id} now means ${target}.`);
}

async function remove(id: string, flags: JsonFlag): Promise<void> {
  const admin = apiAs(await openSession(), "admin");
  printResult(
    await admin.send(`DELETE /v1/models/${encodeURIComponent(id)}`, Deleted),
    flags,
    `Removed ${id}.`,
  );
}

async function sync(provider: string | undefined, { json }: JsonFlag): Promise<void> {
  const connection = await openSession();
  const admin = apiAs(connection, "admin");
  const ids = provider ? [provider] : (await admin.list("/v1/providers", Provider)).map(({ id }) => id);
  const results = await Promise.all(ids.map((id) => syncProvider(admin, id)));
  if (results.some((result) => "error" in result)) process.exitCode = 1;
  if (json) return printJson({ data: results, next_cursor: null });
  if (results.length === 0) tell(noModelAdvice(connection));
  for (const result of results) {
    if ("error" in result) tell(result.error);
    else print(`${result.provider}: ${countOf(result.offers.length, "model")}`);
  }
}

async function save(body: NewModel | NewAlias): Promise<Model> {
  return apiAs(await openSession(), "admin").send("POST /v1/models", Model, { body });
}

function priceFrom({
  free,
  inputPrice: input,
  outputPrice: output,
  cachedPrice: cached_input,
}: AddFlags): Price | undefined {
  if (input !== undefined && output !== undefined) return { input, output, cached_input };
  if ((input ?? output ?? cached_input) === undefined) return free ? FREE : undefined;
  throw new UsageError("A price needs both --input-price and --output-price.");
}
