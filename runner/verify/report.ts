import { countOf } from "../../shared/figures.ts";
import { maskSecrets } from "../../shared/mask.ts";
import { nameSome } from "../../shared/some-of.ts";
import { PROJECT_CONFIG } from "../config/config.ts";
import type { RunSettings } from "../journal/events.ts";
import type { CheckSource, Verification } from "../journal/verification.ts";
import { firstBytes, shorten } from "../tools/clip.ts";
import type { Findings } from "./examine.ts";
import { failingPart } from "./excerpt.ts";
import type { Standing } from "./standing.ts";
import type { Weakening } from "./weakening/tests.ts";

const SOURCES: Record<CheckSource, string[]> = {
  flag: [],
  config: [`from ${PROJECT_CONFIG}`],
  detection: ["detected"],
};

const MOST_NAMED = 3;
const MOST_FEEDBACK_BYTES = 6000;

/** What the journal and the receipt keep of the findings. */
export function verificationOf(findings: Findings, { check_source = "flag" }: RunSettings): Verification {
  const { standings, citations, ran, weakenings } = findings;
  return {
    checks: standings.map(({ run }) => ({ command: run.command, passed: run.status === "passed" })),
    evidence: [
      ...standings.map((standing) => describeCheck(standing, SOURCES[check_source])),
      ...[...ran].filter(([, answer]) => answer === "yes").map(([path]) => `ran: ${path}`),
      ...citations.filter(({ fault }) => !fault).map(({ text }) => `read and cited: ${text}`),
    ],
    fixed: standings.flatMap(({ fixed }) => fixed),
    old_failures: standings.flatMap(({ old }) => old),
    weakenings: weakenings.map((found) => describeWeakening(found) + (found.isAllowed ? " (allowed)" : "")),
    changed_expectations: findings.expectations,
  };
}

/** Those that the user has not accepted beforehand, in words. */
export function openWeakenings({ weakenings }: Findings): string[] {
  return weakenings.filter(({ isAllowed }) => !isAllowed).map(describeWeakening);
}

function describeWeakening({ path, what }: Weakening): string {
  return maskSecrets(`${path}: ${what}`);
}

/** `lead`, and the failing part of these checks' output. Compactions keep it whole, so it is sized to the window. */
export function feedbackOf(lead: string, standings: readonly Standing[], { window }: RunSettings): string {
  const bytes = Math.min(MOST_FEEDBACK_BYTES, Math.floor(window / 2));
  const opening = firstBytes(lead, standings.length > 0 ? Math.floor(bytes / 3) : bytes);
  const share = Math.floor((bytes - Buffer.byteLength(opening)) / standings.length);
  const reports = standings.map(({ run, fresh, old }) => {
    const apart =
      fresh.length > 0 && old.length > 0 ? `\nNew failures: ${inWords(fresh)}. The rest are old.` : "";
    const heading = `\n\n$ ${shorten(run.command, 200)}${apart}\n`;
    const room = Math.max(1, share - Buffer.byteLength(heading));
    return heading + failingPart(run.output, fresh.length > 0 ? fresh : old, room);
  });
  return firstBytes(opening + reports.join(""), bytes);
}

export function inWords(names: readonly string[]): string {
  const short = names.map((name) => shorten(name, 200));
  return nameSome(short, MOST_NAMED);
}

function describeCheck({ run: { command, status, tests } }: Standing, source: string[]): string {
  const counts = tests?.failed ? [`${tests.failed} failed`, `${tests.passed} passed`] : [];
  const notes = [...source, ...(tests?.passed && !tests.failed ? [countOf(tests.passed, "test")] : counts)];
  return `${status === "failed" ? "FAILED" : status}: ${command}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}
