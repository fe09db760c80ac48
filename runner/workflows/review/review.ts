import { sumUsd } from "../../../shared/money.ts";
import type { Receipt } from "../../agent/receipt.ts";
import { startRun } from "../../agent/run.ts";
import type { Stint } from "../../agent/stint.ts";
import type { Ending } from "../../journal/events.ts";
import type { GitDiff } from "../../workspace/git/diff.ts";
import { type Finding, parseFindings, rankOf } from "./findings.ts";
import { REVIEWED } from "./guard.ts";
import { roomForDiff, splitPatch } from "./parts.ts";
import { type Commission, reviewer } from "./role.ts";

export interface Report {
  /** Worst first. */
  findings: Finding[];
  /** Why some of the diff was not reviewed. */
  stopped?: Ending;
  parts: number;
  /** One for each part that was begun. */
  receipts: Receipt[];
}

const OUT_OF_MONEY: Ending = {
  outcome: "incomplete",
  cause: "max_cost",
  reason: "The review reached its limit on cost.",
};

/** Each part of the diff gets a run, and so a window, of its own. They share the limits on cost and time. */
export async function reviewDiff(diff: GitDiff, given: Stint, commission: Commission = {}): Promise<Report> {
  const { model, window, vision, sandbox } = given.settings;
  const stint: Stint = {
    ...given,
    settings: {
      model,
      window,
      vision,
      sandbox,
      checks: [],
      no_check: true,
      kind: "investigate",
      aside: true,
    },
    role: reviewer(diff, commission),
    chat: undefined,
    takeSteering: undefined,
  };
  const parts = splitPatch(diff.patch, roomForDiff(window));
  const report: Report = { findings: [], parts: parts.length, receipts: [] };
  for (const [index, part] of parts.entries()) {
    const maxCostUsd = given.maxCostUsd && given.maxCostUsd - (costOf(report) ?? 0);
    if (index > 0 && maxCostUsd !== undefined && maxCostUsd <= 0) return { ...report, stopped: OUT_OF_MONEY };
    const what = parts.length > 1 ? `part ${index + 1} of ${parts.length} of a change` : "this change";
    if (parts.length > 1) stint.observe({ type: "notice", text: `Reviewing ${what}.` });
    const receipt = await startRun(`Review ${what}.\n\n${part}`, { ...stint, maxCostUsd });
    report.receipts.push(receipt);
    if (receipt.cause !== REVIEWED.cause) return { ...report, stopped: receipt };
    report.findings.push(...parseFindings(receipt.answer ?? "").findings);
    report.findings.sort((a, b) => rankOf(a.severity) - rankOf(b.severity));
  }
  return report;
}

/** Null where the model has no price. */
export function costOf({ receipts }: Report): number | null {
  return sumUsd(receipts.map(({ cost_usd }) => cost_usd));
}
