import { needsPerson } from "../../../shared/weakening.ts";
import type { Approval, Decision } from "../../../shared/wire/approvals.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { type Api, GatewayError } from "../../client/api.ts";
import { type Connection, findApi, TOKEN_VARIABLES } from "../../client/connection.ts";
import { decideIfOpen } from "../../client/decide.ts";
import { UsageError } from "../../config/errors.ts";
import { hint, hintForOthers } from "../../config/hints.ts";
import type { Approver, Wait } from "../../loop/agent.ts";
import { promptForDecision } from "../../terminal/approval-prompt.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import type { RunFlags } from "./flags.ts";

/** Until someone decides, the approval expires, or the run is stopped. */
const NO_LIMIT = Number.POSITIVE_INFINITY;

const AUTOMATIC_YES: Decision = { decision: "approve", automatic: true };

/** How the person at this terminal is asked, and told. */
interface Desk {
  prompt(approval: Approval, signal: AbortSignal): Promise<Decision>;
  tell(text: string): void;
}

/** Who decides a run's approvals: `--yes`, the person at this terminal, or someone elsewhere. */
export async function chooseApprover(
  connection: Connection,
  { yes, wait }: Pick<RunFlags, "yes" | "wait">,
  desk: Desk = { prompt: promptForDecision, tell },
): Promise<Approver> {
  const own = yes || hasTerminal() ? findApi(connection, "approver", "admin") : undefined;
  if (yes && !own)
    throw new UsageError(`--yes approves with your own approver token. Set ${TOKEN_VARIABLES.approver}.`);
  if (own) await checkCanDecide(own);

  return (approval) => {
    const isAutomatic = yes && !needsPerson(approval);
    if (!own || approval.separate_approver || !(isAutomatic || hasTerminal()))
      return elsewhere(
        hintForApprover(connection, approval)("approvals", "approve", approval.id),
        wait ?? (hasTerminal() ? NO_LIMIT : 0),
        desk,
      );
    return {
      seconds: NO_LIMIT,
      async ask(signal) {
        await decideIfOpen(
          own,
          approval.id,
          isAutomatic ? AUTOMATIC_YES : await desk.prompt(approval, signal),
        );
        if (isAutomatic) desk.tell("  Approved by --yes.");
      },
    };
  };
}

/** Writes commands for whoever can decide, who may be somebody else unless the gateway is the embedded one. */
export function hintForApprover(connection: Connection, { separate_approver }: Approval): typeof hint {
  const canDecide = !separate_approver && findApi(connection, "approver", "admin") !== undefined;
  return connection.embedded || canDecide ? hint : (...args) => hintForOthers(connection.url, ...args);
}

function elsewhere(command: string, seconds: number, desk: Desk): Wait {
  if (seconds === 0) return { seconds };
  return {
    seconds,
    ask: async () => desk.tell(`  Waiting for an approver, who can run: ${command}`),
  };
}

/** Found out now, before any money is spent on a run that could not get its approvals. */
async function checkCanDecide(own: Api): Promise<void> {
  const advice = `Check ${TOKEN_VARIABLES.approver}, or unset it.`;
  const { role } = await own.send("GET /v1/me", TokenStatus).catch((error: unknown) => {
    const isRefused = error instanceof GatewayError && error.code === "invalid_token";
    throw isRefused ? new UsageError(`Your approver token was refused. ${error.message} ${advice}`) : error;
  });
  if (role === "agent") throw new UsageError(`An agent token cannot approve. ${advice}`);
}
