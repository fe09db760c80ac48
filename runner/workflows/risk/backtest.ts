import { countOf } from "../../../shared/figures.ts";
import { sum } from "../../../shared/sum.ts";
import { UsageError } from "../../config/errors.ts";
import { type Checkout, gapsIn, openCheckout } from "./checkout.ts";
import { findPeriods, type Period, type Plan } from "./cutoffs.ts";
import { type Evidence, gatherEvidence, YEAR } from "./evidence.ts";
import { readHistory } from "./history.ts";
import { followFiles } from "./lineage.ts";
import { type Lead, leadOf, mean, shareInTopTenth } from "./measure.ts";
import { churn, riskScore } from "./scores.ts";

export type Ranking = "risk" | "churn" | "recent_churn" | "size";
export type Shares = Record<Ranking, number>;

interface Trial extends Period {
  files: number;
  /** A fix counts once for each ranked file that it wrote to. */
  fixes: number;
  /** The share of those fixes in each ranking's top tenth of files. */
  caught: Shares;
  /** The share of all lines in that tenth: what it costs to read. */
  lines: Shares;
}

export interface Backtest {
  commit: string;
  days: number;
  trials: Trial[];
  /** Means over the trials. */
  caught: Shares;
  lines: Shares;
  /** Of risk over churn. */
  lead: Lead;
  notices: string[];
}

/** With fewer, one commit moves a share by more than ten points. */
const FEWEST_FIXES = 10;

export async function backtest(root: string, plan: Plan): Promise<Backtest> {
  const checkout = await openCheckout(root);
  const { git, head } = checkout;
  if (!head) throw new UsageError("There are no commits yet, so there is nothing to backtest.");
  const periods = await findPeriods(git, head, plan);
  const trials: Trial[] = [];
  for (const period of periods) trials.push(...(await tryPeriod(checkout, period)));

  if (trials.length === 0) {
    const cause =
      periods.length === 0
        ? `The history is shorter than ${countOf(plan.days, "day")}. Give fewer with --days.`
        : `No period has ${FEWEST_FIXES} fixes to score against. Make them longer with --days.`;
    throw new UsageError([cause, ...gapsIn(checkout)].join(" "));
  }
  const skipped = periods.length - trials.length;
  return {
    commit: head,
    days: plan.days,
    trials,
    caught: byRanking((name) => mean(trials.map(({ caught }) => caught[name]))),
    lines: byRanking((name) => mean(trials.map(({ lines }) => lines[name]))),
    lead: leadOf(trials.map(({ caught }) => caught.risk - caught.churn)),
    notices: [
      ...gapsIn(checkout),
      ...(skipped > 0
        ? [`Left out for having under ${FEWEST_FIXES} fixes: ${countOf(skipped, "period")}.`]
        : []),
    ],
  };
}

/**
 * The two kinds of churn did best on the tuning repositories, of ten: commits or changed lines, with a half-life of 90,
 * 180, 365 or 730 days or none.
 */
const SCORES: Record<Ranking, (file: Evidence) => number> = {
  risk: riskScore,
  churn: (file) => churn(file, 2 * YEAR),
  recent_churn: (file) => churn(file, 90),
  size: ({ lines }) => lines,
};

async function tryPeriod(checkout: Checkout, period: Period): Promise<Trial[]> {
  const [{ files }, future] = await Promise.all([
    gatherEvidence(checkout, period.cutoff),
    readHistory(checkout, `${period.cutoff}..${period.end}`),
  ]);
  const later = new Map(followFiles(future).all.map(({ origin, edits }) => [origin, edits]));
  const fixesTo = ({ path }: Evidence): number =>
    later.get(path)?.filter(({ commit }) => commit.kind !== "other").length ?? 0;
  const fixes = sum(files.map(fixesTo));
  if (fixes < FEWEST_FIXES) return [];

  const sharesOf = (amountOf: (file: Evidence) => number): Shares =>
    byRanking((name) =>
      shareInTopTenth(files.map((file) => ({ score: SCORES[name](file), amount: amountOf(file) }))),
    );
  return [
    {
      ...period,
      files: files.length,
      fixes,
      caught: sharesOf(fixesTo),
      lines: sharesOf(({ lines }) => lines),
    },
  ];
}

function byRanking(figure: (name: Ranking) => number): Shares {
  return {
    risk: figure("risk"),
    churn: figure("churn"),
    recent_churn: figure("recent_churn"),
    size: figure("size"),
  };
}
