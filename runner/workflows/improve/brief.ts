import { maskSecrets } from "../../../shared/mask.ts";
import { linesWithin } from "../../context/window-share.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { shorten } from "../../tools/clip.ts";
import { failingPart } from "../../verify/excerpt.ts";
import type { Assessment } from "./assess.ts";
import type { Waiting } from "./branches.ts";
import type { Issue } from "./issues.ts";
import type { Cycle } from "./notes.ts";
import { markUntrusted } from "./task.ts";

export interface Evidence {
  assessment: Assessment;
  goals: string;
  issues: readonly Issue[];
  cycles: readonly Cycle[];
  waiting: readonly Waiting[];
}

/** What one planner is told. */
export interface Brief {
  text: string;
  /** What a task may be planned from. */
  sources: string[];
  untrusted: boolean;
}

interface Lead {
  source: string;
  text: string;
}

const LEAST_ISSUE_BYTES = 600;

/** It holds no word from an issue, nor of a task that was ever planned from one. `room` is in bytes. */
export function ownBrief(evidence: Evidence, room: number): Brief {
  const { assessment, goals } = evidence;
  const failing = assessment.runs.filter(({ status }) => status === "failed");
  const share = Math.floor(room / 4 / failing.length);
  const hasSetAside = lessonsOf(evidence, false).some(({ outcome }) => outcome === "set_aside");
  const leads = [
    ...failing.map(({ command, output, tests }) => ({
      source: `check: ${safeLine(maskSecrets(command))}`,
      text: `It fails:\n${failingPart(output, tests?.failures ?? [], share)}`,
    })),
    ...(goals.trim() ? [{ source: "goals", text: shorten(goals.trim(), Math.floor(room / 3)) }] : []),
    ...assessment.risky.map(({ path, reasons }) => ({
      source: `risk: ${safeLine(path)}`,
      text: `It is among the files most likely to need a fix: ${reasons.join("; ")}.`,
    })),
    ...(hasSetAside
      ? [{ source: "lessons", text: "A task that was set aside may be worth another way." }]
      : []),
  ];
  return briefOf(withoutWaiting(leads, evidence), evidence, { room, untrusted: false });
}

/** With more issues than fit, the first are taken. */
export function issuesBrief(evidence: Evidence, room: number): Brief {
  const all = evidence.issues.map(({ id, text }) => ({ source: `issue: ${id}`, text }));
  const open = withoutWaiting(all, evidence).slice(0, Math.ceil(room / 2 / LEAST_ISSUE_BYTES));
  const share = Math.floor(room / 2 / open.length);
  const leads = open.map(({ source, text }) => ({
    source,
    text: markUntrusted(shorten(text, share), "issue"),
  }));
  return briefOf(leads, evidence, { room, untrusted: true });
}

function briefOf(
  leads: Lead[],
  evidence: Evidence,
  { room, untrusted }: { room: number; untrusted: boolean },
): Brief {
  const { assessment, waiting } = evidence;
  const record = (title: string, lines: string[]): string[] => {
    // Records quote models, and come from any remote.
    const text = linesWithin(
      lines.map((line) => safeLine(line)),
      room / 8,
    ).join("\n");
    return text === "" ? [] : [`# ${title}\n${markUntrusted(text, "record")}`];
  };
  const isRed = assessment.runs.some(({ status }) => status === "failed");
  const sections = [
    ...leads.map(({ source, text }) => `# Source "${source}"\n${text}`),
    ...record(
      "Done, and waiting to be merged. Do not plan these again",
      waiting.filter((task) => untrusted || !task.untrusted).map(({ title }) => `- ${title}`),
    ),
    ...record(
      "Earlier tasks, the latest first. Do not repeat one that landed, or a way that failed",
      lessonsOf(evidence, untrusted).map(
        ({ title, outcome, reason }) => `- ${title}: ${outcome}. ${shorten(reason, 400)}`,
      ),
    ),
    `# Protected, so no task may change them\n${assessment.protectedPaths.join("\n")}`,
    ...(isRed ? ["A check fails, so only a task that repairs a failure can land."] : []),
  ];
  return { text: maskSecrets(sections.join("\n\n")), sources: leads.map(({ source }) => source), untrusted };
}

function withoutWaiting(leads: Lead[], { waiting }: Evidence): Lead[] {
  return leads.filter(
    ({ source }) => !(source.includes(":") && waiting.some((task) => task.source === source)),
  );
}

function lessonsOf({ cycles }: Evidence, withUntrusted: boolean): Cycle["tasks"] {
  return cycles
    .flatMap(({ tasks }) => tasks)
    .filter(
      ({ outcome, untrusted }) =>
        outcome !== "waiting" && outcome !== "planned" && (withUntrusted || !untrusted),
    )
    .reverse();
}
