import { basename } from "node:path";
import { Argument, type Command } from "commander";
import { formatUsd } from "../../../shared/money.ts";
import { Model } from "../../../shared/wire/models.ts";
import { CreatedToken, type NewToken, TokenStatus } from "../../../shared/wire/tokens.ts";
import { apiAs } from "../../client/connection.ts";
import { UsageError } from "../../config/errors.ts";
import { hint, shellQuote } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { pin } from "../../embedded/leases.ts";
import { printJson, tell } from "../../terminal/output.ts";
import { findWorkspace } from "../find-workspace.ts";
import { usd } from "../flags.ts";
import { JSON_FLAG } from "../listing.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { askForPrice, isPriced } from "../model-choice/price.ts";
import { openSession } from "../session.ts";
import { STOCK_CLIENTS } from "./connect/clients.ts";

interface Flags {
  C?: string;
  policy?: string;
  budget: number;
  model?: string;
  json?: boolean;
}

const DAILY_BUDGET_USD = 10;

export function define(command: Command): void {
  command
    .addArgument(new Argument("<agent>", "the agent to connect").choices(Object.keys(STOCK_CLIENTS)))
    .option("-C <dir>", "the folder that it will work in (default: this one)")
    .option("--policy <name>", "the rules that judge its tool calls (default: those of your own agent token)")
    .option("--budget <usd>", "the most that it can spend in a day", usd, DAILY_BUDGET_USD)
    .option("-m, --model <id>", "the model to start with")
    .option(...JSON_FLAG)
    .action(connectAgent);
}

async function connectAgent(name: keyof typeof STOCK_CLIENTS, flags: Flags): Promise<void> {
  const client = STOCK_CLIENTS[name];
  const workspace = findWorkspace(flags.C);
  const connection = await openSession();
  const [admin, agent] = [apiAs(connection, "admin"), apiAs(connection, "agent")];
  const model = await chooseModel(connection, flags.model);
  const [own, models] = await Promise.all([
    agent.send("GET /v1/me", TokenStatus),
    agent.list("/v1/models", Model),
  ]);
  if (!isPriced(model)) throw new UsageError(askForPrice(model));

  const body: NewToken = {
    name: `${name}-${basename(workspace)}`.slice(0, 100),
    role: "agent",
    workspace,
    owner: own.owner,
    models: own.models,
    policy: flags.policy ?? own.policy,
    budget_usd: flags.budget,
    budget_period: "daily",
  };
  const token = await admin.send("POST /v1/tokens", CreatedToken, { body });
  if (connection.embedded) pin(stateFolder());

  const config = client.config({
    baseUrl: `${connection.url}/v1`,
    secret: token.token,
    models: [model, ...models.filter((other) => other.id !== model.id && isPriced(other))],
    defaultModel: model.id,
  });
  const start = `cd ${shellQuote(workspace)} && ${client.start(model.id)}`;
  if (flags.json) return printJson({ token, config, file: client.file, start });
  printJson(config);
  tell(
    [
      `\nMade the token ${token.id}: policy ${token.policy}, ${formatUsd(flags.budget)} a day, for ${workspace}.`,
      `1. Save this config as ${client.file}, or merge it into that file. It holds the token's secret.`,
      `2. Start ${name}: ${start}`,
      `3. In another terminal, decide the calls that wait: ${hint("approvals", "--watch")}`,
    ].join("\n"),
  );
}
