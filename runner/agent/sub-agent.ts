import { didYouMean } from "../../shared/suggest.ts";
import { Model } from "../../shared/wire/models.ts";
import type { Api } from "../client/api.ts";
import { modelSettings } from "../client/model-settings.ts";
import { UsageError } from "../config/errors.ts";
import { systemPrompt } from "../context/system-prompt.ts";
import type { Child } from "../extensions/sub-agents/spawn.ts";
import { CODER, NOT_FOR_SUB_AGENTS } from "./role.ts";
import type { Stint } from "./stint.ts";

const BRIEFING =
  "You are a sub-agent with one part of a larger task. Nobody can answer questions. Your final answer is all that the main agent will see of your findings.";
const EDITS =
  "You work in a copy of the project, while others work in theirs. Keep to your part. Your changes are merged and checked for you; you need not commit.";
const READS = "You can only read and search.";

/** A sub-agent is a run like any other, which the gateway holds to its parent's restrictions and cost limit. */
export async function stintOfChild(child: Child): Promise<Stint> {
  const { parent, place, worktree, approver, observe } = child;
  const { api, home, workspace } = place;
  const { start, settings } = parent.journal.state;
  const { model, window, vision } = child.model ? modelSettings(await findModel(api, child.model)) : settings;
  const { sandbox, hidden } = settings;
  return {
    api,
    home,
    workspace: worktree?.folder ?? workspace,
    copy: worktree && { of: workspace, snapshots: worktree.snapshots },
    settings: { model, window, vision, sandbox, hidden, checks: [], no_check: true, aside: true },
    role: {
      prompt: (own) => [systemPrompt(own), "", BRIEFING, worktree ? EDITS : READS].join("\n"),
      extensions: CODER.extensions.filter((open) => !NOT_FOR_SUB_AGENTS.includes(open)),
      bounds: { parent_id: settings.acts_as ?? start.run_id, read_only: worktree === undefined },
      unverified: true,
    },
    maxCostUsd: undefined,
    maxSteps: parent.maxSteps,
    forceFirstCall: parent.forceFirstCall,
    signal: parent.signal,
    approver,
    observe,
  };
}

async function findModel(api: Api, id: string): Promise<Model> {
  const models = await api.list("/v1/models", Model);
  const model = models.find((candidate) => candidate.id === id);
  if (model) return model;
  const known = models.map((candidate) => candidate.id);
  throw new UsageError(
    `This token has no model "${id}" (sub_agents.model in the config).${didYouMean(id, known)}`,
  );
}
