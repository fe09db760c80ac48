import { type Command, Option } from "commander";
import { formatCount } from "../../../shared/figures.ts";
import { addUsage, formatUsd, NO_USAGE, toNano, toUsd } from "../../../shared/money.ts";
import { UsageGroup, UsageRow } from "../../../shared/wire/usage.ts";
import type { Column } from "../../terminal/table.ts";
import { JSON_FLAG, type JsonFlag, printList } from "../listing.ts";
import { addCallFilters, type FilterFlags, openLedger } from "./ledger/filters.ts";

const FIGURES: Column<UsageRow>[] = [
  { title: "calls", cell: ({ calls }) => formatCount(calls), right: true },
  { title: "tokens in", cell: ({ prompt_tokens }) => formatCount(prompt_tokens), right: true },
  { title: "of them cached", cell: ({ cached_tokens }) => formatCount(cached_tokens), right: true },
  { title: "tokens out", cell: ({ completion_tokens }) => formatCount(completion_tokens), right: true },
  { title: "cost", cell: costOf, right: true },
];

const NAME_TITLES: Partial<Record<UsageGroup, string>> = { token: "name", run: "folder" };

export function define(command: Command): void {
  command.addOption(
    new Option("--by, --group-by <group>", "what a row is").choices(UsageGroup.options).default("model"),
  );
  addCallFilters(command)
    .option(...JSON_FLAG)
    .action(report);
}

async function report({
  json,
  groupBy,
  ...flags
}: JsonFlag & FilterFlags & { groupBy: UsageGroup }): Promise<void> {
  const { api, filters } = await openLedger(flags);
  const rows = await api.list("/v1/usage", UsageRow, { ...filters, group_by: groupBy });
  const nameTitle = NAME_TITLES[groupBy];
  const columns: Column<UsageRow>[] = [
    { title: groupBy, cell: ({ key }) => key },
    ...(nameTitle ? [{ title: nameTitle, cell: ({ name = "" }: UsageRow) => name, maxWidth: 50 }] : []),
    ...FIGURES,
  ];
  const isByTime = groupBy === "day" || groupBy === "run";
  const ordered = isByTime
    ? rows.toReversed()
    : rows.toSorted((a, b) => (b.cost_usd ?? 0) - (a.cost_usd ?? 0));
  const shown = rows.length > 1 ? [...ordered, totalOf(rows)] : rows;
  printList(json ? rows : shown, { json, columns, empty: "There have been no such calls." });
}

function totalOf(rows: UsageRow[]): UsageRow {
  const sum = (figure: (row: UsageRow) => number): number =>
    rows.reduce((total, row) => total + figure(row), 0);
  return {
    key: "total",
    calls: sum(({ calls }) => calls),
    unpriced_calls: sum(({ unpriced_calls }) => unpriced_calls),
    cost_usd: rows.every(({ cost_usd }) => cost_usd === null)
      ? null
      : toUsd(sum(({ cost_usd }) => toNano(cost_usd ?? 0))),
    ...rows.reduce(addUsage, NO_USAGE),
  };
}

function costOf({ cost_usd, unpriced_calls }: UsageRow): string {
  return (
    formatUsd(cost_usd) +
    (cost_usd !== null && unpriced_calls > 0 ? ` + ${formatCount(unpriced_calls)} unpriced` : "")
  );
}
