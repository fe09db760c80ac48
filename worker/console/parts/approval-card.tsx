import type { FC } from "hono/jsx";
import { type CallView, LIFT_WARNINGS, SEPARATE_APPROVER, viewCall } from "../../../shared/call-view.ts";
import { formatCount, formatTime } from "../../../shared/figures.ts";
import { type Approval, type ApprovalScope, canGrant } from "../../../shared/wire/approvals.ts";
import { path } from "../api.ts";
import { Call } from "./call.tsx";
import { Notice, toneOf } from "./notice.tsx";
import { Code, Exact, type Names, RunLink, Time, TokenLink } from "./text.tsx";

const WISHES: Record<Exclude<CallView["kind"], "other">, string> = {
  command: "run a command",
  write: "write a file",
  edit: "edit a file",
  weakening: "finish with weaker tests",
};

/** A longer call would bury the others, and many of them would not fit in a Worker's memory. */
const MOST_IN_INBOX = { lines: 300, characters: 12_000 };

interface Props {
  approval: Approval;
  names: Names;
  isInInbox?: boolean;
  /** A decision that was refused: why, and the note that came with it. */
  refused?: { why: string; note?: string };
}

export const ApprovalCard: FC<Props> = ({ approval, names, isInInbox, refused }) => {
  const { id, status, run_id, lifts, would_grant } = approval;
  const view = viewCall(approval.tool, approval.arguments);
  const { length } = JSON.stringify(approval.arguments);
  const isFolded =
    isInInbox && (length > MOST_IN_INBOX.characters || view.lines.length > MOST_IN_INBOX.lines);
  const warning = LIFT_WARNINGS[lifts];
  return (
    <article
      id={id}
      class="card approval"
      data-pending={status === "pending" ? "" : undefined}
      aria-labelledby={`${id}-title`}
    >
      <header>
        <h2 id={`${id}-title`}>
          <TokenLink id={approval.token_id} names={names} /> asks to <Exact text={wishOf(approval, view)} />
        </h2>
        <p class="row quiet">
          {run_id && <RunLink id={run_id} />}
          <span>
            <Time at={approval.created_at} /> UTC
          </span>
        </p>
      </header>
      {!isFolded && <Call view={view} />}
      <p>
        <Exact text={approval.reason} />{" "}
        <span class="quiet">
          Rule: <Code text={approval.rule} />
        </span>
      </p>
      {warning && <Notice tone={lifts === "sandbox" ? "bad" : "warn"} text={warning} />}
      {approval.separate_approver && <Notice tone="plain" text={SEPARATE_APPROVER} />}
      {canGrant(approval) && (
        <div class="quiet">
          If you approve {spanOf("run", approval)}, or always, it may do this without asking:
          <ul class="bullets">
            {would_grant.map((covers) => (
              <li>
                <Code text={covers} />
              </li>
            ))}
          </ul>
        </div>
      )}
      <footer>
        {isFolded ? (
          <div class="row">
            <a class="button" href={path`/console/approvals/${id}`}>
              Read all {formatCount(length)} characters
            </a>
          </div>
        ) : (
          status === "pending" && <DecisionForm approval={approval} note={refused?.note} />
        )}
        <p
          class="standing"
          role="status"
          data-tone={refused ? "bad" : status === "pending" ? "plain" : toneOf(status)}
        >
          <Exact text={refused?.why ?? describeStanding(approval)} />
        </p>
      </footer>
    </article>
  );
};

export function describeStanding(approval: Approval): string {
  const { status, scope, decided_by_name, automatic, note } = approval;
  if (status === "pending") return `Waiting. It expires at ${formatTime(approval.expires_at)} UTC.`;
  if (decided_by_name === null) return "It expired before anyone decided.";
  const decision = scope === null ? "Denied" : `Approved ${spanOf(scope, approval)}`;
  const decided = `${decision} by ${decided_by_name}${automatic ? ", automatically" : ""}`;
  return `${decided}${status === "expired" ? ", and expired unused" : ""}${note ? `: ${note}` : "."}`;
}

/** The note is a textarea because Enter in an input would press the first button. */
const DecisionForm: FC<{ approval: Approval; note?: string }> = ({ approval, note }) => (
  <form method="post" action={path`/console/approvals/${approval.id}`}>
    <textarea
      name="note"
      rows={1}
      maxlength={2000}
      aria-label="Note"
      placeholder="Note (sent to the model if you deny)"
    >
      {note}
    </textarea>
    <button type="submit" name="answer" value="once" class="primary">
      Approve once
    </button>
    {canGrant(approval) && (
      <>
        <button type="submit" name="answer" value="run">
          {approval.run_id ? "For the run" : "For an hour"}
        </button>
        <button type="submit" name="answer" value="always">
          Always
        </button>
      </>
    )}
    <button type="submit" name="answer" value="deny" class="danger">
      Deny
    </button>
  </form>
);

function wishOf({ tool, source }: Approval, { kind }: CallView): string {
  if (kind !== "other")
    return kind === "command" && source !== "model" ? `${WISHES[kind]} (${source})` : WISHES[kind];
  if (tool !== "browser") return `use ${tool}`;
  return source === "browser" ? "let a page reach other sites" : "use the browser";
}

function spanOf(scope: ApprovalScope, { run_id }: Approval): string {
  if (scope !== "run") return scope;
  return run_id ? "for the run" : "for an hour";
}
