import { Hono } from "hono";
import type { FC } from "hono/jsx";
import * as z from "zod";
import { countOf, formatCount } from "../../../shared/figures.ts";
import { formatUsd, toNano, toUsd } from "../../../shared/money.ts";
import { sum } from "../../../shared/sum.ts";
import type { Page as Listed } from "../../../shared/wire/lists.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { type Totals, UsageRow } from "../../../shared/wire/usage.ts";
import { readQuery } from "../../http/input.ts";
import type { Api } from "../api.ts";
import type { Console } from "../context.ts";
import { withQuery } from "../fields.ts";
import { Chart, type Series } from "../parts/chart.tsx";
import { Tabs } from "../parts/controls.tsx";
import { Page } from "../parts/frame.tsx";
import { Meter, shareOf } from "../parts/meter.tsx";
import { Empty, FIRST_RUN, Notice } from "../parts/notice.tsx";
import { Facts } from "../parts/table.tsx";
import { Exact } from "../parts/text.tsx";

const DAY_MS = 86_400_000;

/** How many series the stylesheet can tell apart. */
const COLOURS = 6;

/** Each token's balance is a request to its Account. */
const MOST_BUDGETS = 200;

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** Whole numbers, so that what is left for "Others" is exact. */
const MEASURES = {
  Cost: { of: (row: Totals) => toNano(row.cost_usd ?? 0), format: (nano: number) => formatUsd(toUsd(nano)) },
  Tokens: { of: (row: Totals) => row.prompt_tokens + row.completion_tokens, format: COMPACT.format },
};

const Choice = z.object({
  days: z.enum(["7", "30", "90"]).default("30"),
  show: z.keyof(z.object(MEASURES)).optional(),
});

interface Report {
  api: Api;
  days: string[];
  /** Of all models and tokens. */
  daily: UsageRow[];
  measure(row: Totals): number;
}

export const spendPages = new Hono<Console>().get("/spend", async (c) => {
  const { api, viewer } = c.var;
  const choice = readQuery(c, Choice);
  const days = lastDays(Number(choice.days));
  const daily = await api.list("/usage", UsageRow, { group_by: "day", since: days[0] });
  const total = (of: (row: Totals) => number): number => sum(daily.map(of));
  const unpriced = total((row) => row.unpriced_calls);
  // Local models are free, and a chart of nothing says nothing.
  const show = choice.show ?? (daily.length > 0 && total(MEASURES.Cost.of) === 0 ? "Tokens" : "Cost");
  const { of: measure, format } = MEASURES[show];
  const [byModel, byToken, tokens] = await Promise.all([
    seriesBy("model", { api, days, daily, measure }),
    seriesBy("token", { api, days, daily, measure }),
    viewer.role === "admin" ? api.page("/tokens", TokenStatus, { limit: MOST_BUDGETS }) : undefined,
  ]);
  const link = (change: object): string => withQuery("/console/spend", { ...choice, ...change });
  const choices = (
    <div class="row">
      <Tabs
        label="Measure"
        current={show}
        links={{ Cost: link({ show: "Cost" }), Tokens: link({ show: "Tokens" }) }}
      />
      <Tabs
        label="Period"
        current={`${choice.days} days`}
        links={Object.fromEntries(
          Choice.shape.days.unwrap().options.map((days) => [`${days} days`, link({ days })]),
        )}
      />
    </div>
  );
  return c.html(
    <Page visit={c} title="Spend" lead="By day, in UTC." actions={choices}>
      {daily.length === 0 ? (
        <Empty title={`No model calls in ${choice.days} days`} command={FIRST_RUN}>
          Every call is counted here, by model and by token.
        </Empty>
      ) : (
        <>
          <Facts
            look="tiles"
            of={{
              Spent:
                unpriced === total((row) => row.calls)
                  ? formatUsd(null)
                  : MEASURES.Cost.format(total(MEASURES.Cost.of)),
              "Model calls": formatCount(total((row) => row.calls)),
              "Tokens in": COMPACT.format(total((row) => row.prompt_tokens)),
              "Tokens out": COMPACT.format(total((row) => row.completion_tokens)),
            }}
          />
          {unpriced > 0 && (
            <Notice
              tone="warn"
              text={`The cost leaves out ${countOf(unpriced, "call")} to models with no price.`}
            />
          )}
          <div class="pair">
            <Chart title={`${show} by model`} days={days} series={byModel} format={format} />
            <Chart title={`${show} by token`} days={days} series={byToken} format={format} />
          </div>
        </>
      )}
      {tokens ? <Budgets tokens={tokens} /> : <p class="quiet">Sign in as an admin to see budgets.</p>}
    </Page>,
  );
});

const Budgets: FC<{ tokens: Listed<TokenStatus> }> = ({ tokens }) => {
  const budgeted = tokens.data
    .filter(({ budget_usd, revoked_at }) => budget_usd !== null && revoked_at === null)
    .toSorted((a, b) => shareOf(b.spent_usd, b) - shareOf(a.spent_usd, a));
  return (
    <section class="card padded">
      <h2>Budgets</h2>
      <ul class="budgets">
        {budgeted.map((token) => (
          <li>
            <Exact text={token.name} />
            <Meter token={token} />
          </li>
        ))}
      </ul>
      {budgeted.length === 0 && (
        <p class="quiet">
          No token has one. To set one: <code>gatehouse tokens update ID --budget 25 --period daily</code>
        </p>
      )}
      {tokens.next_cursor && (
        <p class="quiet">
          Of the first {MOST_BUDGETS} tokens. <a href="/console/tokens">See them all</a>
        </p>
      )}
    </section>
  );
};

/** The biggest few, and then the rest as one. */
async function seriesBy(group: "model" | "token", { api, days, daily, measure }: Report): Promise<Series[]> {
  const since = days[0];
  const eachDay = (rows: UsageRow[]): number[] =>
    days.map((day) => sum(rows.filter(({ key }) => key === day).map(measure)));
  const all = await api.list("/usage", UsageRow, { group_by: group, since });
  const biggest = all
    .toSorted((a, b) => measure(b) - measure(a))
    .slice(0, all.length > COLOURS ? COLOURS - 1 : COLOURS);
  const series = await Promise.all(
    biggest.map(async ({ key, name = key }) => {
      const filters = { [group === "token" ? "token_id" : "model"]: key, since };
      const rows = await api.list("/usage", UsageRow, { ...filters, group_by: "day" });
      return {
        name,
        href: withQuery("/console/ledger", { ...filters, kind: "model_call" }),
        values: eachDay(rows),
      };
    }),
  );
  if (all.length === biggest.length) return series;
  // A call can land between two of these reads.
  const rest = eachDay(daily).map((whole, day) =>
    Math.max(0, whole - sum(series.map(({ values }) => values[day] ?? 0))),
  );
  return [...series, { name: `${all.length - biggest.length} others`, values: rest }];
}

/** Up to today, oldest first. */
function lastDays(count: number): string[] {
  const first = Date.now() - (count - 1) * DAY_MS;
  return Array.from({ length: count }, (_, day) => new Date(first + day * DAY_MS).toISOString().slice(0, 10));
}
