import { countOf, formatCount } from "../../../shared/figures.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { type Evidence, YEAR } from "./evidence.ts";

const QUARTER = 90;
/** Fewer commits than this show no pattern. */
const SEVERAL = 3;

/** Counts that a reader can check with `git log`. No commit's words are repeated. */
export function reasonsFor({ touches, lines, partners, holdsTests }: Evidence, prefix: string): string[] {
  const recent = touches.filter(({ age }) => age < YEAR);
  const fixes = recent.filter(({ kind }) => kind === "fix").length;
  const reverts = recent.filter(({ kind }) => kind === "revert").length;
  const latest = recent.filter(({ age }) => age < QUARTER).length;
  const untested = holdsTests ? 0 : recent.filter(({ hasTest }) => !hasTest).length;
  const earlier = touches.length - recent.length;
  const [partner, ...others] = partners;
  return [
    `${countOf(recent.length, "commit")} in the last year${earlier > 0 ? `, ${formatCount(earlier)} before` : ""}`,
    fixes > 0 && countOf(fixes, "fix", "fixes"),
    reverts > 0 && countOf(reverts, "revert"),
    latest >= SEVERAL &&
      latest > recent.length / 2 &&
      latest < touches.length &&
      `rising: ${formatCount(latest)} in the last ${QUARTER} days`,
    countOf(lines, "line"),
    untested >= SEVERAL && untested > recent.length / 2 && `${formatCount(untested)} changed no test`,
    partner !== undefined &&
      `changes with ${safeLine(partner.slice(prefix.length))}${others.length > 0 ? ` and ${countOf(others.length, "other")}` : ""}`,
  ].filter((reason) => reason !== false);
}
