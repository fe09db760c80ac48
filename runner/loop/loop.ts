import { existsSync } from "node:fs";
import { GatewayError } from "../client/api.ts";
import type { Ending, LaterEvent, ModelReply } from "../journal/events.ts";
import { messagesOf } from "../journal/messages.ts";
import type { Agent } from "./agent.ts";
import { answerCalls } from "./calls.ts";
import { endingForError, limitReached, UNVERIFIED, workspaceGone } from "./endings.ts";
import { act, ask } from "./perform.ts";

const TOO_LONG = ["context_length_exceeded", "request_too_large"];

/**
 * Works on a run until it ends. What to do next is read from the journal's state alone,
 * so a run that is resumed goes on from wherever it was.
 */
export async function runLoop(agent: Agent): Promise<Ending> {
  try {
    for (;;) {
      agent.signal.throwIfAborted();
      const ending = await advance(agent);
      if (ending) return ending;
    }
  } catch (error) {
    return endingForError(error, agent.signal);
  }
}

async function advance(agent: Agent): Promise<Ending | undefined> {
  for await (const { request, images } of agent.takeSteering?.(agent) ?? [])
    agent.journal.append({ type: "steered", text: request, images });
  const { state } = agent.journal;
  if (!existsSync(state.start.workspace)) return workspaceGone(state.start.workspace);
  if (state.unanswered.length > 0) return answerCalls(agent);
  if (state.finalReply) return reviewStop(agent, state.finalReply);
  const limit = limitReached(state, agent.maxSteps);
  if (limit) return limit;
  await compact(agent);
  const event = await askModel(agent);
  await agent.firstSnapshot.taken();
  agent.journal.append(event);
  return undefined;
}

export async function compact(
  { journal, gateway, compactor, signal }: Agent,
  { force = false } = {},
): Promise<void> {
  const compaction = await compactor.compact(
    journal.state,
    (parameters) => gateway.aside(parameters, signal),
    force,
  );
  if (compaction) journal.append({ type: "compacted", compaction });
}

/** One step. It gives the reply, or the news that the request was too long. */
async function askModel({
  journal,
  gateway,
  firstSnapshot,
  compactor,
  forceFirstCall,
  signal,
  observe,
}: Agent): Promise<LaterEvent> {
  const { state } = journal;
  try {
    const reply = await gateway.reply(
      {
        model: state.settings.model,
        messages: messagesOf(state),
        tools: state.start.tools,
        tool_choice: forceFirstCall && state.tallies.steps === 0 ? "required" : undefined,
      },
      { signal, onSent: firstSnapshot.begin, onText: (text) => observe({ type: "text", text }) },
    );
    return { type: "model_replied", reply };
  } catch (error) {
    if (!(error instanceof GatewayError && TOO_LONG.includes(error.code))) throw error;
    return { type: "window_overflowed", tokens: compactor.sizeOf(state) };
  }
}

/** Asks each guard about a final answer. If none has evidence or an objection, the run is unverified. */
async function reviewStop(agent: Agent, reply: ModelReply): Promise<Ending | undefined> {
  const { journal } = agent;
  for (const guard of agent.guards) {
    const review = await guard.review({
      reply,
      state: journal.state,
      rejections: journal.state.tallies.rejections.get(guard.name) ?? 0,
      act: (proposal) => act(agent, proposal),
      ask: (proposal) => ask(agent, proposal),
      record: (event) => journal.append(event),
    });
    if (review.kind === "end") return review.ending;
    if (review.kind === "reject") {
      const { feedback, keep, reminder } = review;
      journal.append({ type: "stop_rejected", guard: guard.name, feedback, keep, reminder });
      return undefined;
    }
  }
  return UNVERIFIED;
}
