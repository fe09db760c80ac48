import { maskSecrets } from "../../shared/mask.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { ReleasedCall } from "../client/run-gateway.ts";
import type { Ending } from "../journal/events.ts";
import type { ToolResult } from "../journal/tool-result.ts";
import type { Agent } from "./agent.ts";
import { awaitDecision } from "./approval.ts";
import type { Permission, Proposal, Refusal } from "./permission.ts";
import { ToolError, type ToolReturn } from "./tool.ts";
import { type Feedback, withFeedback } from "./tool-hooks.ts";
import { executeInWorker } from "./worker-call.ts";

export type Performed = { kind: "ran"; result: ToolResult; ending?: Ending } | Refusal;

const CUT_SHORT =
  "The run was stopped during this call, so its result is unknown. See what it did before you repeat it.";
const NEVER_STARTED = "The run was stopped before this call started. Make it again if it is still needed.";

/** Takes an action that no model proposed through the gate, and performs it. */
export async function act(agent: Agent, proposal: Proposal): Promise<Performed> {
  return perform(agent, await propose(agent, proposal));
}

/**
 * Takes through the gate an action that no tool performs, such as letting a page reach an origin.
 * Given an action that was proposed before a resume, it hears what became of that.
 */
export async function ask(agent: Agent, question: Proposal | Action): Promise<Permission> {
  const cleared = await clear(agent, "action_id" in question ? question : await propose(agent, question));
  return cleared.kind === "released" ? { kind: "released", lifts: cleared.call.lifts } : cleared;
}

/** Sees an action through to its result, and runs it only if it was released. */
export async function perform(agent: Agent, action: Action): Promise<Performed> {
  const { journal, signal } = agent;
  const { action_id } = action;
  const refuse = (refusal: Refusal): Refusal => {
    if (refusal.kind === "not run")
      journal.append({ type: "action_finished", action_id, result: { ok: false, content: refusal.reason } });
    return refusal;
  };
  const cleared = await clear(agent, action);
  if (cleared.kind !== "released") return refuse(cleared);

  const { unanswered, running } = journal.state;
  const hooks = unanswered.some((call) => call.action_id === action_id) ? agent.hooks : undefined;
  // What the Worker was sent before a resume can no longer be stopped.
  const before = running.includes(action_id) ? undefined : await hooks?.before(agent, cleared.call);
  if (before && before.kind !== "passed") return refuse(before);

  signal.throwIfAborted();
  journal.append({ type: "action_started", action_id });
  const { ending, ...unmasked } = await execute(agent, cleared.call);
  let result = withFeedback({ ...unmasked, content: maskSecrets(unmasked.content) }, before);
  let after: Feedback | undefined;
  try {
    after = await hooks?.after(agent, cleared.call, result);
    result = withFeedback(result, after);
  } finally {
    journal.append({ type: "action_finished", action_id, result });
  }
  // What was killed has neither passed nor failed.
  signal.throwIfAborted();
  return { kind: "ran", result, ending: ending ?? after?.ending };
}

async function propose({ gateway, journal, signal }: Agent, proposal: Proposal): Promise<Action> {
  const action = await gateway.propose(proposal, signal);
  journal.append({ type: "action_proposed", action, source: proposal.source });
  return action;
}

/** Gets the gate's last word on an action, waiting for an approver if it must. */
async function clear(
  agent: Agent,
  action: Action,
): Promise<{ kind: "released"; call: ReleasedCall } | Refusal> {
  const { action_id, approval_id } = action;
  await agent.firstSnapshot.taken();
  if (agent.journal.state.running.includes(action_id) && action.runs_in !== "worker")
    return { kind: "not run", reason: CUT_SHORT };

  const { state, reason } =
    approval_id === undefined ? action : await awaitDecision(agent, action, approval_id);
  if (state === "pending") {
    const waitsFor = `A call to ${action.tool_call.function.name} waits for an approver. ${reason}`;
    return {
      kind: "blocked",
      ending: { outcome: "blocked", cause: "approval", reason: waitsFor, approval_id },
    };
  }
  if (state !== "released") return { kind: "not run", reason: `Not run (${state}). ${reason}` };
  const call = agent.gateway.claim(action);
  return call ? { kind: "released", call } : { kind: "not run", reason: NEVER_STARTED };
}

/** The one place where a tool is run. */
async function execute(agent: Agent, call: ReleasedCall): Promise<ToolReturn> {
  const { tools, gateway, journal, signal, observe } = agent;
  if (call.workerAction !== undefined) return executeInWorker(gateway, call, signal);
  const { start, sightings, linesRead } = journal.state;
  try {
    const tool = tools.find(({ name }) => name === call.tool);
    if (tool === undefined) throw new ToolError(`This runner has no tool "${call.tool}".`);
    return await tool.run(call.arguments, {
      workspace: start.workspace,
      seenFiles: new Map(sightings),
      linesRead,
      lifts: call.lifts,
      signal,
      onOutput: (text) => observe({ type: "tool_output", text }),
      ask: (proposal) => ask(agent, proposal),
    });
  } catch (error) {
    if (error instanceof ToolError) return { ok: false, content: error.message };
    throw error;
  }
}
