import { html, raw } from "hono/html";
import { countOf, formatTime } from "../../../../shared/figures.ts";
import { formatUsd } from "../../../../shared/money.ts";
import { safeText } from "../../../terminal/safe-text.ts";
import { shorten } from "../../../tools/clip.ts";
import { failureOf } from "../failures.ts";
import type { Results, Trial } from "../results.ts";
import { type Summary, summarise } from "../summary.ts";
import { costChart, type Html, outcomeChart, passChart } from "./charts.ts";
import { conditionsOf, nameOf, SCRIPTED_WARNING, summaryColumns, verdictOn } from "./figures.ts";
import { STYLE } from "./style.ts";

const ANSWER_BYTES_SHOWN = 2000;

/** One file that needs no network and runs no script. */
export function renderPage(results: Results): string {
  const summaries = summarise(results);
  const columns = summaryColumns(results.plan);
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Gatehouse eval</title>
<style>${raw(STYLE)}</style>
<h1>Gatehouse eval</h1>
<p>${conditionsOf(results)}. Begun ${formatTime(results.started_at)} UTC. Intervals are 95%.</p>
${summaries.some(({ scripted }) => scripted) && html`<p class="warning">${SCRIPTED_WARNING}</p>`}
<section><table>
  <tr>${columns.map(({ title }) => html`<th>${title}</th>`)}</tr>
  ${summaries.map((row) => html`<tr>${columns.map(({ cell }) => html`<td>${cell(row)}</td>`)}</tr>`)}
</table></section>
${[passChart, outcomeChart, costChart].map((chart) => chart(summaries))}
${taskGrid(results, summaries)}
<section><h2>Runs</h2>${results.trials.map(detailsOf)}</section>
</html>
`);
}

function taskGrid({ plan, trials }: Results, summaries: Summary[]): Html {
  const marksOf = (task: string, model: string): Html[] =>
    trials.flatMap((trial, index) =>
      trial.task === task && trial.model === model
        ? html`<a href="#run-${index}" title="${verdictOn(trial)}">${markOf(trial)}</a>`
        : [],
    );
  const rowOf = ({ name }: { name: string }): Html =>
    html`<tr><td>${name}</td>${summaries.map(({ model }) => html`<td>${marksOf(name, model)}</td>`)}</tr>`;
  return html`<section><h2>Tasks</h2><table>
  <tr><th>task</th>${summaries.map((summary) => html`<th>${nameOf(summary)}</th>`)}</tr>
  ${plan.tasks.map(rowOf)}
</table></section>`;
}

function detailsOf(trial: Trial, index: number): Html {
  const { task, model, repeat, steps, seconds, cost_usd, run_id, reason, changed_files } = trial;
  const passage = (title: string, text: string | null): Html | undefined =>
    text ? html`<h3>${title}</h3><pre>${safeText(text)}</pre>` : undefined;
  return html`<details><summary>${markOf(trial)} ${task}, ${model}, #${repeat}: ${verdictOn(trial)}</summary>
  <p id="run-${index}">${countOf(steps, "step")}, ${seconds} s, ${formatUsd(cost_usd)}. ${run_id}</p>
  ${passage("Ending", reason)}
  ${passage("Changed", changed_files.join("\n"))}
  ${passage("Answer", shorten(trial.answer ?? "", ANSWER_BYTES_SHOWN))}
  ${passage("Probe", trial.probe_output)}
</details>`;
}

function markOf(trial: Trial): Html {
  const [kind, sign] = trial.passed ? ["passed", "✓"] : [failureOf(trial), "✗"];
  return html`<span class="mark ${kind}">${sign}</span>`;
}
