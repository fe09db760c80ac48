import { Approval } from "../../../shared/wire/approvals.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import type { Receipt } from "../../agent/receipt.ts";
import { GatewayError } from "../../client/api.ts";
import { apiAs, type Connection } from "../../client/connection.ts";
import { addressesIn } from "../../client/providers.ts";
import { hint } from "../../config/hints.ts";
import type { RunSettings } from "../../journal/events.ts";
import { decisionHints } from "../../terminal/approval.ts";
import { tell } from "../../terminal/output.ts";
import { hintForApprover } from "./approver.ts";

/** Prints what takes a run further. A command is whole, so that it works when pasted; the rest is said in words. */
export async function tellNextSteps(
  receipt: Receipt,
  run: { connection: Connection; settings: RunSettings },
): Promise<void> {
  const steps = await nextSteps(receipt, run).catch((error: unknown) => {
    // The run has ended and its receipt is out, so a gateway that has gone must not change the exit code.
    if (error instanceof GatewayError) return [`To go on: ${hint("resume", receipt.run_id)}`];
    throw error;
  });
  if (steps.length > 0) tell(`\n${steps.join("\n")}`);
}

async function nextSteps(
  receipt: Receipt,
  { connection, settings }: { connection: Connection; settings: RunSettings },
): Promise<string[]> {
  const { run_id, outcome, cause, approval_id } = receipt;
  const resume = (...flags: string[]): string => hint("resume", run_id, ...flags);
  if (approval_id !== undefined) {
    const approval = await apiAs(connection, "agent").send(`GET /v1/approvals/${approval_id}`, Approval);
    return [...decisionHints(approval_id, hintForApprover(connection, approval)), `Then:       ${resume()}`];
  }
  if (outcome === "success") return [];
  if (outcome === "unverified")
    return settings.no_check ? [] : ["For evidence, give run or resume a --check."];
  switch (cause) {
    case "budget_exhausted": {
      const { id, budget_usd } = await apiAs(connection, "agent").send("GET /v1/me", TokenStatus);
      return [
        `To raise the budget: ${hint("tokens", "update", id, "--budget", doubled(budget_usd))}`,
        `Then:                ${resume()}`,
      ];
    }
    case "question":
      return [`To answer, add your words to: ${resume("--message")}`];
    case "max_cost":
      return [`To go on: ${resume("--max-cost", doubled(receipt.max_cost_usd))}`];
    case "no_evidence":
      return ["For evidence, give resume a --check."];
    case "check_denied":
      return settings.kind
        ? ["To go on, resume with a --check that the policy allows."]
        : [`To finish without the check: ${resume("--no-check")}`];
    case "context_length_exceeded":
      return ["To go on, resume with -m and a model that has a larger window."];
    case "provider_error":
    case "provider_timeout":
    case "reply_broken":
      return [...(await addressesIn(receipt.reason, connection)), `To go on: ${resume()}`];
    default:
      return [`To go on: ${resume()}`];
  }
}

function doubled(usd: number | null): string {
  return String(Math.max(1, Math.ceil(2 * (usd ?? 0))));
}
