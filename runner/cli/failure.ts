import { GatewayError } from "../client/api.ts";
import { Cancelled, messageOf, systemCodeOf, UsageError } from "../config/errors.ts";
import { CTRL_C_EXIT_CODE } from "../config/stop-signals.ts";
import { tell } from "../terminal/output.ts";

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
  const advice = error instanceof GatewayError ? ADVICE[error.code] : undefined;
  const expected =
    error instanceof UsageError || error instanceof GatewayError || systemCodeOf(error) !== undefined;
  const next = expected ? advice : "This is a bug in Gatehouse; GATEHOUSE_DEBUG=1 shows where.";
  tell(`gatehouse: ${[messageOf(error), next].filter(Boolean).join(" ")}`);
  if (process.env.GATEHOUSE_DEBUG) console.error(error);
  return expected ? 2 : 70;
}
