import { LONE_CODER, type Role } from "../../agent/role.ts";
import type { OpenExtension } from "../../extensions/extension.ts";
import { openFetch } from "../../extensions/fetch/fetch.ts";
import { openMcp } from "../../extensions/mcp/mcp.ts";
import { openMemory } from "../../extensions/memory.ts";
import { openSubAgents } from "../../extensions/sub-agents/sub-agents.ts";
import type { Finding } from "../review/findings.ts";
import { renderFinding } from "../review/render.ts";
import type { TaskReport } from "./report.ts";
import { describeTask, markUntrusted, type Task } from "./task.ts";

const BRIEFING = `You do one small task, in a copy of the project. Nobody can answer questions. Keep to the task.
Your change is checked, reviewed and committed for you. It is refused if it adds a symbolic link, or changes a protected path by any means:`;

/** Nothing that it writes outlasts the review, so it has no memory. A stranger's task gets no way out of the machine. */
export function coder({ untrusted }: Task, protected_paths: string[]): Role {
  const without: OpenExtension[] = [openMemory, openSubAgents, ...(untrusted ? [openFetch, openMcp] : [])];
  return {
    prompt: (settings) => [LONE_CODER.prompt(settings), "", BRIEFING, ...protected_paths].join("\n"),
    extensions: LONE_CODER.extensions.filter((open) => !without.includes(open)),
    bounds: { protected_paths },
  };
}

/** `earlier` is what the last review found. The lists quote the coder's work, so they are marked whatever the task. */
export function briefForReviewer(task: TaskReport, earlier: readonly Finding[]): string {
  const listed = (lead: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${lead}\n${markUntrusted(lines.join("\n"), "list")}`] : [];
  return [
    "The change was made for the task below. It is a finding if it does not do the task, does more, or is harmful even though the task asks for it.",
    describeTask(task),
    ...listed(
      "It changes what these tests expect. That is a finding unless the old expectation was wrong.",
      task.changed_expectations,
    ),
    ...listed(
      "An earlier review found these. Report again each that is not fixed.",
      earlier.map(renderFinding),
    ),
  ].join("\n\n");
}

export function requestForFixes({ untrusted }: Task, findings: readonly Finding[]): string {
  const list = findings.map(renderFinding).join("\n");
  return `A reviewer found these faults in your change. Fix them.\n${untrusted ? markUntrusted(list, "review") : list}`;
}
