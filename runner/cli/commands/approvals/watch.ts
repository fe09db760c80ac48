import { setTimeout as sleep } from "node:timers/promises";
import { Approval } from "../../../../shared/wire/approvals.ts";
import { type Api, GatewayError } from "../../../client/api.ts";
import { decideIfOpen } from "../../../client/decide.ts";
import { withRetries } from "../../../client/retry.ts";
import { Cancelled } from "../../../config/errors.ts";
import { stopSignal } from "../../../config/stop-signals.ts";
import { decisionHints, describeRequest } from "../../../terminal/approval.ts";
import { promptOrSkip } from "../../../terminal/approval-prompt.ts";
import { hasTerminal, print, printJson, tell } from "../../../terminal/output.ts";
import type { JsonFlag } from "../../listing.ts";
import { openApi } from "../../session.ts";

const POLL_MS = 500;

/** Shows each pending approval once, oldest first, until it is stopped. */
export async function watch({ json, run }: JsonFlag & { run?: string }): Promise<void> {
  const api = await openApi("approver", "admin");
  const signal = stopSignal();
  const pending = (): Promise<Approval[]> =>
    api.list("/v1/approvals", Approval, { status: "pending", run_id: run });
  const shown = new Set<string>();
  tell("Watching for approvals. Ctrl-C stops.");
  try {
    for (;;) {
      const next = (await withRetries(pending, { signal, onNotice: tell })).findLast(
        ({ id }) => !shown.has(id),
      );
      if (next === undefined) {
        await sleep(POLL_MS, undefined, { signal });
        continue;
      }
      shown.add(next.id);
      if (json) printJson(next, 0);
      else await present(api, next, signal);
    }
  } catch (error) {
    throw signal.aborted ? new Cancelled() : error;
  }
}

async function present(api: Api, approval: Approval, stop: AbortSignal): Promise<void> {
  const text = `\n${describeRequest(approval)}`;
  if (!hasTerminal()) return print([text, ...decisionHints(approval.id)].join("\n"));
  tell(text);
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  const rivals = [promptOrSkip(approval, signal), decidedElsewhere(api, approval.id, signal)];
  const decision = await Promise.race(rivals).finally(() => {
    over.abort();
    return Promise.allSettled(rivals);
  });
  if (decision === "skipped") return tell("  It still waits.");
  try {
    const counted = decision !== undefined && (await decideIfOpen(api, approval.id, decision));
    tell(
      counted
        ? decision.decision === "approve"
          ? "  Approved."
          : "  Denied."
        : "  Someone else decided first.",
    );
  } catch (error) {
    if (!(error instanceof GatewayError && error.code === "forbidden")) throw error;
    tell(`  ${error.message}`);
  }
}

async function decidedElsewhere(api: Api, id: string, signal: AbortSignal): Promise<undefined> {
  do await sleep(POLL_MS, undefined, { signal });
  while ((await api.send(`GET /v1/approvals/${id}`, Approval, { signal })).status === "pending");
}
