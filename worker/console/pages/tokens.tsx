import { Hono } from "hono";
import { stateOf, TokenStatus } from "../../../shared/wire/tokens.ts";
import { path } from "../api.ts";
import type { Console } from "../context.ts";
import { readFilters } from "../fields.ts";
import { Page } from "../parts/frame.tsx";
import { Meter } from "../parts/meter.tsx";
import { Badge, Empty } from "../parts/notice.tsx";
import { type Column, PAGE_SIZE, Pager, Table } from "../parts/table.tsx";
import { Exact, TokenLink } from "../parts/text.tsx";

const COLUMNS: Column<TokenStatus>[] = [
  {
    title: "Token",
    kind: "main",
    cell: ({ id, name, owner }) => (
      <>
        <TokenLink id={id} names={new Map([[id, name]])} />
        <small>
          <code>{id}</code>
          {owner && <Exact text={` · ${owner}`} />}
        </small>
      </>
    ),
  },
  { title: "Role", cell: ({ role }) => role },
  {
    title: "Policy",
    cell: ({ role, policy }) => role === "agent" && <a href={`/console/policies#${policy}`}>{policy}</a>,
  },
  { title: "Budget", cell: (token) => token.role === "agent" && <Meter token={token} /> },
  { title: "Status", cell: (token) => <Badge word={stateOf(token, Date.now())} /> },
  {
    title: "Action",
    kind: "action",
    cell: ({ id, revoked_at }) =>
      revoked_at === null && (
        <a class="button danger" href={path`/console/tokens/${id}/revoke`}>
          Revoke
        </a>
      ),
  },
];

export const tokenPages = new Hono<Console>()
  .get("/tokens", async (c) => {
    const { data, next_cursor } = await c.var.api.page("/tokens", TokenStatus, {
      ...readFilters(c),
      limit: PAGE_SIZE,
    });
    return c.html(
      <Page
        visit={c}
        title="Tokens"
        lead="Who can call this gateway, and how much each may spend."
        actions={
          <a class="button primary" href="/console/tokens/new">
            New token
          </a>
        }
      >
        {data.length === 0 ? (
          <Empty
            title="No tokens yet"
            command="gatehouse tokens create nightly-ci --budget 10 --period daily"
          >
            Give each agent a token of its own, so that it has its own budget and its own record.
          </Empty>
        ) : (
          <Table rows={data} columns={COLUMNS} />
        )}
        <Pager visit={c} next={next_cursor} />
      </Page>,
    );
  })

  .get("/tokens/:id/revoke", async (c) => {
    const { id, name, role } = await c.var.api.get(path`/tokens/${c.req.param("id")}`, TokenStatus);
    return c.html(
      <Page visit={c} title="Revoke this token?">
        <form class="card padded narrow" method="post">
          <p>
            The {role} token{" "}
            <b>
              <Exact text={name} />
            </b>{" "}
            (<code>{id}</code>) will stop working at once, and for good. Its entries stay in the ledger.
            {id === c.var.viewer.id && " You are signed in with it."}
          </p>
          <div class="row">
            <button type="submit" class="danger">
              Revoke it
            </button>
            <a href="/console/tokens">Keep it</a>
          </div>
        </form>
      </Page>,
    );
  })

  .post("/tokens/:id/revoke", async (c) => {
    await c.var.api.fetch("DELETE", path`/tokens/${c.req.param("id")}`);
    return c.redirect("/console/tokens", 303);
  });
