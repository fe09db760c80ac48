import type { NewRun } from "../../shared/wire/runs.ts";
import { openInstructions } from "../context/knowledge/instructions.ts";
import { openMap } from "../context/map/map.ts";
import { systemPrompt } from "../context/system-prompt.ts";
import { openQuestions } from "../extensions/ask-user.ts";
import type { OpenExtension } from "../extensions/extension.ts";
import { openFetch } from "../extensions/fetch/fetch.ts";
import { openHooks } from "../extensions/hooks/hooks.ts";
import { openMcp } from "../extensions/mcp/mcp.ts";
import { openMemory } from "../extensions/memory.ts";
import { openSkills } from "../extensions/skills.ts";
import { openSubAgents } from "../extensions/sub-agents/sub-agents.ts";
import { openTodos } from "../extensions/todo.ts";
import type { RunSettings } from "../journal/events.ts";

/** What kind of agent a run is. Every kind works on the one loop. */
export interface Role {
  /** The start of the system message. */
  prompt(settings: RunSettings): string;
  /** Of the workbench's tools, only these. Left out, all. */
  tools?: readonly string[];
  extensions: readonly OpenExtension[];
  /** What the gateway holds it to, beyond its token's policy. */
  bounds?: Pick<NewRun, "parent_id" | "read_only" | "protected_paths">;
  /** The verifier is left out, since its work is judged as a part of another run's. */
  unverified?: boolean;
}

export const CODER: Role = {
  prompt: systemPrompt,
  extensions: [
    openInstructions,
    openMemory,
    openSkills,
    openMap,
    openTodos,
    openQuestions,
    openSubAgents,
    openFetch,
    openHooks,
    openMcp,
  ],
};

/** For work that nobody watches, where a question could only end the run. */
export const LONE_CODER: Role = {
  ...CODER,
  extensions: CODER.extensions.filter((open) => open !== openQuestions),
};

/** A sub-agent has the coder's other extensions, so the project's instructions and hooks hold for it too. */
export const NOT_FOR_SUB_AGENTS: readonly OpenExtension[] = [
  openSubAgents,
  openTodos,
  openQuestions,
  openMemory,
  openMap,
  openMcp,
];
