import type { Api } from "../client/api.ts";
import type { RunSettings } from "../journal/events.ts";
import type { Agent } from "../loop/agent.ts";
import type { Snapshots } from "../workspace/snapshots.ts";
import type { Role } from "./role.ts";

/** What holds for one stretch of work on a run: from its start, a resume or a new turn, to the next ending. */
export interface Stint
  extends Pick<Agent, "approver" | "maxSteps" | "forceFirstCall" | "signal" | "observe" | "takeSteering"> {
  /** As the agent's token. */
  api: Api;
  /** The state folder. */
  home: string;
  /** Absolute, with links resolved. */
  workspace: string;
  /** For a workspace that is a copy of another, whose store its snapshots go into. */
  copy?: { of: string; snapshots: Snapshots };
  /** For runs that share the workspace's snapshots. Left out, a run opens its own. */
  snapshots?: Snapshots;
  settings: RunSettings;
  maxCostUsd: number | undefined;
  /** Puts the model's question to someone who is there. With no answer, the run ends `blocked`. */
  answer?(question: string, signal: AbortSignal): Promise<string | undefined>;
  /** Left out, a coder. */
  role?: Role;
  /** A person is there to say what comes next: background commands go on, and checks run only if `autoCheck`. */
  chat?: { autoCheck: boolean };
}
