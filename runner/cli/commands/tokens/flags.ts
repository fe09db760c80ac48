import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { formatTime } from "../../../../shared/figures.ts";
import { BudgetPeriod, type TokenPatch } from "../../../../shared/wire/tokens.ts";
import { UsageError } from "../../../config/errors.ts";
import { commaList, seconds, time, usd, wholeNumber } from "../../flags.ts";

/** False comes from a `--no-` flag, and lifts the limit. */
export interface TokenFlags {
  budget?: number | false;
  period?: BudgetPeriod;
  models?: string[] | false;
  rpm?: number | false;
  expires?: string | false;
  policy?: string;
  owner?: string | false;
  workspace?: string | false;
  sandbox?: "external" | false;
  storeContent?: boolean;
  approvalWait?: number;
}

/** The settings that `tokens create` and `tokens update` share. */
export function addTokenFlags(command: Command): Command {
  return command
    .option("--budget <usd>", "the most that it can spend in a period", usd)
    .option("--no-budget", "no limit on spending")
    .addOption(
      new Option("--period <period>", "when the budget starts again (UTC)").choices(BudgetPeriod.options),
    )
    .option("--models <ids>", "the only models that it can use, with commas between", commaList)
    .option("--no-models", "any model")
    .option("--rpm <n>", "the most calls a minute", wholeNumber)
    .option("--no-rpm", "no rate limit")
    .option("--expires <time>", "when it stops working (UTC)", time)
    .option("--no-expires", "no expiry")
    .option("--policy <name>", "the rules that judge its tool calls")
    .option("--owner <name>", "whose it is; an approver with an owner decides only for that owner's agents")
    .option("--no-owner", "no owner")
    .option("--workspace <dir>", "the folder that its tool calls are judged against")
    .option("--no-workspace", "no fixed workspace")
    .addOption(
      new Option(
        "--sandbox <kind>",
        "external: it works on a disposable machine, so its commands count as sandboxed",
      ).choices(["external"]),
    )
    .option("--no-sandbox", "only the runner's own sandbox counts")
    .option("--store-content", "keep its prompts and replies in the ledger")
    .option("--no-store-content", "keep none")
    .option("--approval-wait <seconds>", "how long a stock client's reply waits for an approver", seconds);
}

export function toTokenPatch(flags: TokenFlags): TokenPatch {
  return {
    budget_usd: orNull(flags.budget),
    budget_period: flags.period,
    models: orNull(flags.models),
    rpm: orNull(flags.rpm),
    expires_at: orNull(flags.expires),
    policy: flags.policy,
    owner: orNull(flags.owner),
    workspace: orNull(flags.workspace && resolve(flags.workspace)),
    sandbox: orNull(flags.sandbox),
    store_content: flags.storeContent,
    approval_wait_s: flags.approvalWait,
  };
}

/** The same for a new token, which would be of no use if it had expired already. */
export function toNewTokenSettings(flags: TokenFlags): TokenPatch {
  if (flags.expires && Date.parse(flags.expires) <= Date.now())
    throw new UsageError(`${formatTime(flags.expires)} UTC has passed. Give --expires a later time.`);
  return toTokenPatch(flags);
}

function orNull<Value>(value: Value | false): Value | null {
  return value === false ? null : value;
}
