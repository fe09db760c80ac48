import type { Api } from "../client/api.ts";
import type { Ending, RunSettings } from "../journal/events.ts";
import type { Agent } from "../loop/agent.ts";
import type { StopGuard } from "../loop/stop-guard.ts";
import type { Tool } from "../loop/tool.ts";
import type { ToolHooks } from "../loop/tool-hooks.ts";
import type { Sandbox } from "../workspace/sandbox/sandbox.ts";
import type { Snapshots } from "../workspace/snapshots.ts";
import type { Spawn } from "./sub-agents/spawn.ts";

/** Something that a run can do without. It lasts as long as this process has the run open. */
export interface Extension {
  /** A part of the system message. It is asked of a new run, and again only if the window, in tokens, shrinks. */
  prompt?(window: number): string;
  tools?: readonly Tool[];
  /** Those that `begin` found, and has declared on the run itself. */
  foundTools?(): readonly Tool[];
  /** Around each of the model's calls. One extension at most has them. */
  hooks?: ToolHooks;
  /** Asked about a final answer before the verifier is. */
  guards?: readonly StopGuard[];
  /** Awaited before each stint. What needs the gate belongs here. With an ending, the stint stops at once. */
  begin?(agent: Agent): Promise<Ending | undefined>;
  close?(): Promise<void>;
}

/** It may read files, and must start nothing: there is no run yet for the gate to judge that in. */
export type OpenExtension = (place: Place) => Extension | Promise<Extension>;

export interface Place {
  workspace: string;
  /** The folder that the workspace is a copy of. */
  copyOf?: string;
  /** The state folder. */
  home: string;
  scratch: string;
  settings: RunSettings;
  sandbox: Sandbox;
  snapshots: Snapshots;
  /** As the agent's token. */
  api: Api;
  spawn: Spawn;
  /** Tells the user. */
  notify(text: string): void;
}
