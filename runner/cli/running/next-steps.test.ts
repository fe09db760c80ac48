import { expect, onTestFinished, test, vi } from "vitest";
import { GatewayError } from "../../client/api.ts";
import { tellNextSteps } from "./next-steps.ts";

test.each([{ approval_id: "apr_a" }, { cause: "budget_exhausted" }])(
  "a run that ended with %j is told how to go on, though the gateway has gone since",
  async (ending) => {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    const url = "http://127.0.0.1";
    const oversee = () => Promise.reject(GatewayError.unreachable(url, new Error("It has gone.")));
    const connection = { url, tokens: { agent: "made-up" }, embedded: false, oversee };

    await tellNextSteps({ run_id: "run_a_b", outcome: "blocked", ...ending }, { connection, settings: {} });

    expect(write.mock.calls.join()).toMatch(/To go on: .* resume run_a_b/);
  },
);
