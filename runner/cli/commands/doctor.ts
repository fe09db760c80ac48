import type { Command } from "commander";
import { stateFolder } from "../../config/home.ts";
import { print, printJson } from "../../terminal/output.ts";
import { safeText } from "../../terminal/safe-text.ts";
import { painterFor } from "../../terminal/style.ts";
import { findWorkspace } from "../find-workspace.ts";
import { defineFlagsOf, type RunFlags } from "../running/flags.ts";
import type { Diagnosis } from "./doctor/diagnosis.ts";
import { checkGateway } from "./doctor/gateway.ts";
import { checkMachine, diagnoseConfig } from "./doctor/machine.ts";

const MARKS = {
  ok: ["green", "✓"],
  warning: ["yellow", "!"],
  failed: ["red", "✗"],
  skipped: ["dim", "-"],
} as const;

const INDENT = " ".repeat(11);

export function define(command: Command): void {
  defineFlagsOf(command, ["-C", "--json"]).action(doctor);
}

async function doctor({ C, json }: RunFlags): Promise<void> {
  const workspace = findWorkspace(C);
  const place = { home: stateFolder(), workspace };
  const config = await diagnoseConfig(place);
  const checks = (await Promise.all([checkMachine(place, config), checkGateway(workspace, config)])).flat();
  const ok = checks.every(({ status }) => status !== "failed");
  if (json) printJson({ ok, checks });
  else print(checks.map(render).join("\n"));
  process.exitCode = ok ? 0 : 1;
}

function render({ name, status, detail, fix }: Diagnosis): string {
  const [colour, mark] = MARKS[status];
  const text = safeText(fix ? `${detail}\nFix: ${fix}` : detail).replaceAll("\n", `\n${INDENT}`);
  return `${painterFor(process.stdout)(colour, mark)} ${name.padEnd(INDENT.length - 2)}${text}`;
}
