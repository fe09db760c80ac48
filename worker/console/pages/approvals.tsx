import { Hono } from "hono";
import type { FC } from "hono/jsx";
import * as z from "zod";
import { callSummary } from "../../../shared/entry-summary.ts";
import { Approval, ApprovalScope, type Decision } from "../../../shared/wire/approvals.ts";
import { ApiError } from "../../../shared/wire/errors.ts";
import { oldestPending } from "../../approvals/query.ts";
import { validate } from "../../http/input.ts";
import { nameTokens } from "../../tokens/store.ts";
import { path, refusal, statusOf } from "../api.ts";
import type { Console, Visit } from "../context.ts";
import { readForm } from "../fields.ts";
import { readListing } from "../listing.ts";
import { ApprovalCard, describeStanding } from "../parts/approval-card.tsx";
import { Tabs } from "../parts/controls.tsx";
import { Page } from "../parts/frame.tsx";
import { Badge, Empty, FIRST_RUN } from "../parts/notice.tsx";
import { PAGE_SIZE, Pager, Table } from "../parts/table.tsx";
import { Code, Exact, Time, TokenLink } from "../parts/text.tsx";

const TABS = { Inbox: "/console", History: "/console/approvals", Grants: "/console/grants" };

const Answer = z.object({ answer: z.enum([...ApprovalScope.options, "deny"]), note: z.string().optional() });

export const approvalPages = new Hono<Console>()
  .get("/", async (c) => {
    const { shown, count } = await oldestPending(c.env.DB, c.var.viewer, PAGE_SIZE);
    const names = await nameTokens(
      c.env,
      shown.map(({ token_id }) => token_id),
    );
    return c.html(
      <Page visit={c} title="Approvals" lead="Calls that wait for a person, oldest first.">
        <div class="row spread">
          <ApprovalTabs current="Inbox" />
          <p id="pulse" role="status">
            {count} waiting
          </p>
        </div>
        <div id="inbox" class="stack">
          <Empty title="Nothing is waiting" command={FIRST_RUN}>
            When an agent wants more than its policy allows, the call appears here, and its run waits for you.
          </Empty>
          {shown.map((approval) => (
            <ApprovalCard approval={approval} names={names} isInInbox />
          ))}
        </div>
      </Page>,
    );
  })

  .get("/pending", async (c) => {
    const { shown, count } = await oldestPending(c.env.DB, c.var.viewer, PAGE_SIZE);
    return c.json({ ids: shown.map(({ id }) => id), count });
  })

  .get("/approvals", async (c) => {
    const { data, next_cursor, names } = await readListing(c, "/approvals", Approval);
    return c.html(
      <Page visit={c} title="Approvals" lead="What was asked, and who decided.">
        <ApprovalTabs current="History" />
        {data.length === 0 ? (
          <Empty title="Nothing has been asked yet" command={FIRST_RUN}>
            Each call that needed an approver is listed here.
          </Empty>
        ) : (
          <Table
            rows={data}
            columns={[
              { title: "Asked (UTC)", cell: ({ created_at }) => <Time at={created_at} /> },
              { title: "Token", cell: ({ token_id }) => <TokenLink id={token_id} names={names} /> },
              {
                title: "Call",
                kind: "main",
                cell: (approval) => (
                  <>
                    <a class="clipped" href={path`/console/approvals/${approval.id}`}>
                      <Code text={callSummary(approval).slice(0, 300)} />
                    </a>
                    <small>
                      <Exact text={describeStanding(approval)} />
                    </small>
                  </>
                ),
              },
              { title: "Status", cell: ({ status }) => <Badge word={status} /> },
            ]}
          />
        )}
        <Pager visit={c} next={next_cursor} />
      </Page>,
    );
  })

  .get("/approvals/:id", (c) => showApproval(c, c.req.param("id")))

  .post("/approvals/:id", async (c) => {
    const id = c.req.param("id");
    const { answer, note } = validate(Answer, await readForm(c));
    const decision: Decision =
      answer === "deny" ? { decision: "deny", note } : { decision: "approve", scope: answer, note };
    const decided = await c.var.api
      .send("POST", path`/approvals/${id}/decision`, Approval, decision)
      .catch(refusal("conflict", "forbidden", "invalid_request"));
    if (!(decided instanceof ApiError)) return c.redirect(path`/console/approvals/${id}`, 303);
    c.status(statusOf(decided.problem));
    return showApproval(c, id, { why: decided.message, note });
  });

export const ApprovalTabs: FC<{ current: keyof typeof TABS | "" }> = ({ current }) => (
  <Tabs label="Approvals" links={TABS} current={current} />
);

async function showApproval(
  c: Visit,
  id: string,
  refused?: { why: string; note?: string },
): Promise<Response> {
  const approval = await c.var.api.get(path`/approvals/${id}`, Approval);
  const isLate = refused && approval.status !== "pending";
  const shown = isLate ? { why: `Already decided. ${describeStanding(approval)}` } : refused;
  return c.html(
    <Page visit={c} title="Approval" lead={<code>{approval.id}</code>}>
      <ApprovalTabs current="" />
      <ApprovalCard
        approval={approval}
        names={await nameTokens(c.env, [approval.token_id])}
        isInInbox={c.req.query("for") === "inbox"}
        refused={shown}
      />
    </Page>,
  );
}
