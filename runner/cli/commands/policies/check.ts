import type { Command } from "commander";
import { bash } from "../../../../shared/capabilities.ts";
import { isJsonObject, type JsonObject, tryParseJson } from "../../../../shared/json.ts";
import { type GateCheck, GateCheckResult } from "../../../../shared/wire/actions.ts";
import { UsageError } from "../../../config/errors.ts";
import { print, printJson } from "../../../terminal/output.ts";
import { renderFields } from "../../../terminal/table.ts";
import { findWorkspace } from "../../find-workspace.ts";
import { JSON_FLAG, type JsonFlag } from "../../listing.ts";
import { openApi } from "../../session.ts";

type Flags = JsonFlag & { policy?: string; tool?: string; C?: string; sandbox?: boolean };

export function defineCheck(policies: Command): void {
  policies
    .command("check <command>")
    .description("Explain the verdict on a command, without running it")
    .option("--policy <id>", "the policy (default: your agent token's)")
    .option("--tool <name>", "judge a call to this tool; give its arguments as JSON")
    .option("-C <dir>", "the workspace (default: this folder)")
    .option("--sandbox", "only as in a sandbox")
    .option("--no-sandbox", "only as without one")
    .option(...JSON_FLAG)
    .action(check);
}

async function check(text: string, flags: Flags): Promise<void> {
  const call = flags.tool
    ? { tool: flags.tool, arguments: readArguments(text) }
    : { tool: bash.name, arguments: { command: text } };
  const workspace = findWorkspace(flags.C);
  const api = await openApi("agent", "admin", "approver");
  const ask = (sandboxed: boolean): Promise<GateCheckResult> =>
    api.send("POST /v1/gate/check", GateCheckResult, {
      body: { ...call, policy: flags.policy, workspace, sandboxed } satisfies GateCheck,
    });

  const result = await ask(flags.sandbox ?? true);
  if (flags.json) return printJson(result);
  const without = flags.sandbox === undefined ? await ask(false) : result;
  if (without.verdict === result.verdict) print(explain(result));
  else print(`In the sandbox:\n${explain(result)}\n\nWithout one:\n${explain(without)}`);
}

function readArguments(text: string): JsonObject {
  const args = tryParseJson(text);
  if (isJsonObject(args)) return args;
  throw new UsageError(`With --tool, give the arguments as a JSON object, such as '{"path": ".env"}'.`);
}

function explain({
  verdict,
  reason,
  rule,
  lifts,
  separate_approver,
  policy,
  policy_version,
}: GateCheckResult): string {
  return renderFields({
    Verdict: separate_approver ? `${verdict} someone other than the agent's owner` : verdict,
    Because: reason,
    Lifts: lifts === "nothing" ? null : `the ${lifts}`,
    Rule: rule,
    Policy: `${policy}, version ${policy_version}`,
  });
}
