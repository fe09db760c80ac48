import { EmbeddedGatewayError, GatewayError } from "../client/api.ts";
import { Cancelled, messageOf, systemCodeOf, UsageError } from "../config/errors.ts";
import { explainFault } from "../config/faults.ts";
import { CTRL_C_EXIT_CODE } from "../config/stop-signals.ts";
import { tell } from "../terminal/output.ts";

const BUG = "This is a bug in Gatehouse; GATEHOUSE_DEBUG=1 shows where.";
const WHICH_GATEWAY = "Check GATEHOUSE_URL or your login. With neither, the embedded gateway is used.";

/** What the gateway cannot know to say: which of the user's settings to look at. */
const ADVICE: Record<string, string> = {
  unreachable: WHICH_GATEWAY,
  not_a_gateway: WHICH_GATEWAY,
  invalid_token:
    "Check GATEHOUSE_TOKEN (or GATEHOUSE_APPROVER_TOKEN, GATEHOUSE_ADMIN_TOKEN), and that GATEHOUSE_URL names the gateway that made it; or log in again.",
};

/** Says in one line why a command could not do its job, and gives the exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof Cancelled) return CTRL_C_EXIT_CODE;
  const explanation = explain(error);
  tell(`gatehouse: ${explanation ?? `${messageOf(error)} ${BUG}`}`);
  if (process.env.GATEHOUSE_DEBUG) console.error(error);
  return explanation === undefined ? 70 : 2;
}

function explain(error: unknown): string | undefined {
  if (error instanceof UsageError || error instanceof EmbeddedGatewayError) return error.message;
  if (error instanceof GatewayError) return [error.message, ADVICE[error.code]].filter(Boolean).join(" ");
  return explainFault(error) ?? (systemCodeOf(error) && messageOf(error));
}
