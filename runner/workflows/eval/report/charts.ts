import { html } from "hono/html";
import { formatUsd } from "../../../../shared/money.ts";
import type { Estimate } from "../statistics.ts";
import type { Summary } from "../summary.ts";
import { failuresIn, inPercent, nameOf } from "./figures.ts";

export type Html = ReturnType<typeof html>;

export function passChart(summaries: Summary[]): Html {
  const rows = summaries.flatMap((summary) => {
    const { k, estimate } = summary.pass_all_k;
    const once = estimateRow(`${nameOf(summary)}, pass@1`, summary.pass_at_1);
    return k > 1 ? [once, estimateRow(`${nameOf(summary)}, pass^${k}`, estimate)] : [once];
  });
  return chart("How often each model passes", rows);
}

export function outcomeChart(summaries: Summary[]): Html {
  const partsOf = (summary: Summary): ReturnType<typeof failuresIn> => [
    { kind: "passed", words: "passed", count: summary.passed },
    ...failuresIn(summary),
  ];
  const rows = summaries.map((summary) => {
    const bars = partsOf(summary).map(({ kind, words, count }) =>
      bar(kind, count / (summary.scored || 1), `${count} ${words}`),
    );
    return row(nameOf(summary), bars, `${summary.passed} of ${summary.scored} passed`);
  });
  const kinds = new Map(summaries.flatMap(partsOf).map(({ kind, words }) => [kind, words]));
  const legend = [...kinds].map(([kind, words]) => html`<li><span class="key ${kind}"></span>${words}</li>`);
  return chart("How the runs ended", [...rows, html`<ul>${legend}</ul>`]);
}

/** Left out where nothing cost anything. */
export function costChart(summaries: Summary[]): Html | undefined {
  const dearest = Math.max(...summaries.map(({ cost_per_pass_usd }) => cost_per_pass_usd ?? 0));
  if (dearest === 0) return undefined;
  const rows = summaries.map((summary) => {
    const cost = summary.cost_per_pass_usd;
    return row(
      nameOf(summary),
      [bar("", (cost ?? 0) / dearest)],
      summary.passed ? formatUsd(cost) : "no pass",
    );
  });
  return chart("What a pass costs, with the failed runs", rows);
}

function estimateRow(label: string, estimate: Estimate | null): Html {
  const { value = 0, low = 0, high = 0 } = estimate ?? {};
  const interval = html`<span class="interval" style="left:${width(low)};width:${width(high - low)}"></span>`;
  return row(label, estimate ? [bar("", value), interval] : [], inPercent(estimate));
}

function chart(title: string, rows: Html[]): Html {
  return html`<section><h2>${title}</h2><div class="chart">${rows}</div></section>`;
}

function row(label: string, marks: Html[], figure: string): Html {
  return html`<span class="label">${label}</span><span class="track">${marks}</span><span>${figure}</span>`;
}

function bar(kind: string, share: number, title = ""): Html {
  return html`<span class="bar ${kind}" style="width:${width(share)}" title="${title}"></span>`;
}

function width(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}
