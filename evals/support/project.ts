import { cpSync } from "node:fs";
import { execaNode } from "execa";
import { vi } from "vitest";
import { installation } from "../../runner/config/installation.ts";
import { isPresent } from "../../runner/workspace/needs.fixture.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";

/**
 * Settings for a token whose ordinary commands run with no approval, as they do in the sandbox, even on a machine that
 * has none. A test of what the sandbox keeps in takes `needs("bubblewrap")` instead.
 */
export const RUNS_UNASKED = isPresent("bubblewrap") ? {} : { sandbox: "external" };

/** A folder of work, and a developer who runs the built command in it against `gateway`, with no terminal. */
export async function newProject(
  gateway,
  script,
  { files = {}, token, sample = false, model: modelSettings } = {},
) {
  const [folder, home] = [scratchFolder(files), scratchFolder()];
  if (sample) cpSync(installation.sampleProject, folder, { recursive: true });
  const [model, agent, approver] = await Promise.all([
    gateway.model(script, modelSettings),
    gateway.token(token),
    gateway.token({ role: "approver" }),
  ]);
  const env = {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    GATEHOUSE_HOME: home,
    GATEHOUSE_DISCOVER: "off",
    GATEHOUSE_URL: gateway.url,
    GATEHOUSE_TOKEN: agent.secret,
    GATEHOUSE_MODEL: model.id,
  };

  const gatehouse = (args, { env: more = {}, ...options } = {}) =>
    execaNode(installation.command, args, {
      cwd: folder,
      env: { ...env, ...more },
      extendEnv: false,
      input: "",
      reject: false,
      ipc: false,
      nodeOptions: [],
      ...options,
    });

  return {
    folder,
    home,
    env,
    model,
    agent,
    approver,
    gatehouse,
    asApprover: { env: { GATEHOUSE_APPROVER_TOKEN: approver.secret } },

    /** With `--json`: the exit code and stderr, beside the fields that it printed. */
    async result(args, options) {
      const { stdout, stderr, exitCode } = await gatehouse([...args, "--json"], options);
      if (stdout === "") throw new Error(`Exit ${exitCode} with no result: ${stderr}`);
      return { exitCode, stderr, ...JSON.parse(stdout) };
    },

    /** What the model was last told. */
    lastMessage: () => model.requests.at(-1).body.messages.at(-1),

    async pendingApproval() {
      const pending = async () => (await agent.ok("GET /v1/approvals?status=pending")).data[0];
      return vi.waitUntil(pending, { timeout: 30_000 });
    },
  };
}
