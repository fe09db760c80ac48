import { loadConfig } from "../config/config.ts";
import type { RunSettings } from "../journal/events.ts";
import type { Observer } from "../loop/agent.ts";
import { detectChecks, ECOSYSTEMS } from "./ecosystems/index.ts";
import { projectAt } from "./project.ts";

interface Whereabouts {
  home: string;
  workspace: string;
  /** A copy has the config of its original. */
  copy?: { of: string };
  observe: Observer;
}

/** Fixes a new run's checks: the user's, else the config, else what the project's files suggest. */
export function withChecksChosen(
  settings: RunSettings,
  { home, workspace, copy, observe }: Whereabouts,
): RunSettings {
  if (settings.checks.length > 0 || settings.no_check || settings.kind === "investigate")
    return { ...settings, check_source: "flag" };
  const { checks } = loadConfig({ home, workspace: copy?.of ?? workspace }).values;
  if (checks) return { ...settings, checks, check_source: "config" };
  const project = projectAt(workspace);
  for (const text of ECOSYSTEMS.flatMap(({ obstacle }) => obstacle?.(project) ?? []))
    observe({ type: "notice", text });
  return { ...settings, checks: detectChecks(project), check_source: "detection" };
}

/** An investigation cannot write, unless it has a check, which the gate would then refuse to run. */
export function isReadOnly({ kind, checks }: Pick<RunSettings, "kind" | "checks">): boolean {
  return kind === "investigate" && checks.length === 0;
}

/** A check that the user named always runs and must pass outright. One that was found may have been red before. */
export function hasNamedChecks({ checks, check_source = "flag" }: RunSettings): boolean {
  return checks.length > 0 && check_source === "flag";
}
