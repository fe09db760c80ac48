import { type Command, Option } from "commander";
import {
  Approval,
  ApprovalScope,
  ApprovalStatus,
  canGrant,
  type Decision,
} from "../../../shared/wire/approvals.ts";
import { decisionHints, describeApproval, describeGrants, describeRequest } from "../../terminal/approval.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { defineList, JSON_FLAG, type JsonFlag, printResult } from "../listing.ts";
import { openApi } from "../session.ts";
import { defineGrants } from "./approvals/grants.ts";
import { watch } from "./approvals/watch.ts";

type ListFlags = JsonFlag & { status: ApprovalStatus; run?: string; watch?: boolean };
type DecisionFlags = JsonFlag & Pick<Decision, "scope" | "note">;

const SPANS: Record<ApprovalScope, string> = {
  once: "once",
  run: "for the rest of its run",
  always: "always",
};

export function define(command: Command): void {
  defineList(command, "Show the calls that wait for a decision")
    .addOption(
      new Option("--status <status>", "show these instead")
        .choices(ApprovalStatus.options)
        .default("pending"),
    )
    .option("--run <id>", "only this run's")
    .addOption(
      new Option("-w, --watch", "show each as it comes and, at a terminal, ask about it").conflicts("status"),
    )
    .action((flags: ListFlags) => (flags.watch ? watch(flags) : list(flags)));
  command
    .command("watch")
    .description("The same as --watch")
    .option(...JSON_FLAG)
    .action(watch);
  command
    .command("approve <id>")
    .description("Let a call run")
    .addOption(
      new Option("--scope <scope>", "how long the approval holds (default: once)").choices(
        ApprovalScope.options,
      ),
    )
    .option("--note <text>", "a note for the ledger")
    .option(...JSON_FLAG)
    .action((id: string, flags: DecisionFlags) => decide(id, "approve", flags));
  command
    .command("deny <id>")
    .description("Refuse a call")
    .option("--note <text>", "tell the model why, or what to do instead")
    .option(...JSON_FLAG)
    .action((id: string, flags: DecisionFlags) => decide(id, "deny", flags));
  defineGrants(command);
}

async function list({ json, status, run }: ListFlags): Promise<void> {
  const api = await openApi("approver", "admin", "agent");
  const approvals = await api.list("/v1/approvals", Approval, { status, run_id: run });
  if (json) return printJson({ data: approvals, next_cursor: null });
  if (approvals.length === 0) return tell(`No approvals are ${status}.`);
  // Not a table, which would cut the very text that is being judged.
  for (const approval of approvals) {
    print(describeRequest(approval));
    if (status === "pending") {
      if (canGrant(approval)) tell(`With --scope run or always, it may also:\n${describeGrants(approval)}`);
      tell(decisionHints(approval.id).join("\n"));
    }
    print("");
  }
}

async function decide(
  id: string,
  decision: Decision["decision"],
  { json, scope, note }: DecisionFlags,
): Promise<void> {
  const api = await openApi("approver", "admin");
  const body: Decision = { decision, scope, note };
  const approval = await api.send(`POST /v1/approvals/${encodeURIComponent(id)}/decision`, Approval, {
    body,
  });
  printResult(approval, { json }, describeDecision(approval).join("\n"));
}

function describeDecision(approval: Approval): string[] {
  const { scope } = approval;
  const call = describeApproval(approval);
  if (!scope) return ["Denied:", call];
  if (scope === "once") return [`Approved, ${SPANS.once}:`, call];
  return canGrant(approval)
    ? [`Approved, ${SPANS[scope]}:`, call, "Granted:", describeGrants(approval)]
    : [`Approved, ${SPANS.once}:`, call, "Nothing was granted: this has to be approved each time."];
}
