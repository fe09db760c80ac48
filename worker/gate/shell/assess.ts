import type { Facts } from "../facts.ts";
import type { Part } from "../finding.ts";
import { DANGERS } from "./dangers.ts";
import type { Effect } from "./effects.ts";
import { enter } from "./folders.ts";
import { ordinary, READ_ONLY } from "./ordinary.ts";
import { assessPath } from "./path-parts.ts";
import { withRedefinitions } from "./redefined.ts";
import { steersPrograms } from "./variables.ts";
import { traceLine } from "./walk.ts";
import { literal } from "./words.ts";

/** The standard policy on each part of a shell line, which starts in `cwd` or else in the workspace. */
export function assessShell({ command, cwd = "" }: { command: string; cwd?: string }, facts: Facts): Part[] {
  const folders = enter([""], literal(cwd), facts.workspace);
  const { effects, gap } = traceLine(command, folders, facts.workspace);
  if (folders[0] !== "") effects.push({ kind: "path", role: "folder", arg: literal(cwd), folders: [""] });
  if (gap) effects.push({ kind: "danger", finding: DANGERS[gap] });

  const keepsContext = effects.every((effect) => !changesContext(effect) || entersWorkspace(effect, facts));
  const parts = withRedefinitions(effects).flatMap((effect) => partsOf(effect, facts, keepsContext));
  return parts.length > 0 ? parts : [{ finding: READ_ONLY }];
}

/** Models often start a line with `cd WORKSPACE`, which moves nothing. A `..` might, by way of a link. */
function entersWorkspace(effect: Effect, { workspace }: Facts): boolean {
  if (effect.kind !== "path" || effect.role !== "folder") return false;
  const { arg, folders } = effect;
  if (arg.kind !== "literal" || arg.text.includes("..")) return false;
  return enter(folders, arg, workspace).every((folder) => folder === "");
}

function partsOf(effect: Effect, facts: Facts, keepsContext: boolean): Part[] {
  switch (effect.kind) {
    case "command": {
      const argv = effect.argv.map(({ text, kind }) => (kind === "literal" ? text : null));
      const how = facts.leaves === "network" ? "with the network" : "with no sandbox around it";
      const reason = `It runs ${argv[0]?.slice(0, 100) ?? "a program"} ${how}.`;
      const finding = effect.danger ?? (effect.readOnly ? READ_ONLY : ordinary(reason, facts));
      return [
        { finding, command: { argv, selfContained: keepsContext && !effect.fed && !argv.includes(null) } },
      ];
    }
    case "path":
      return assessPath(effect, facts);
    case "variable": {
      const reason = `It sets ${effect.name.slice(0, 100)}, which can change what a program does.`;
      return steersPrograms(effect) ? [{ finding: ordinary(reason, facts, "shell.environment") }] : [];
    }
    case "fallback":
      return [];
    case "indirection":
      return [{ finding: ordinary(effect.reason, facts, "shell.indirection") }];
    case "danger":
      return [{ finding: effect.finding }];
  }
}

/** Whether the same words could mean something else in a line that does this. */
function changesContext(effect: Effect): boolean {
  if (effect.kind === "command") return effect.changesShell;
  return effect.kind !== "path" || effect.role === "folder";
}
