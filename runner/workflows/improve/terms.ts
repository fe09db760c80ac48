import type { Issue } from "./issues.ts";

/** What the user asks of a cycle. */
export interface Terms {
  /** Those that the user typed. With none, they come from the config or are detected. */
  checks: string[];
  score?: { command: string; isTyped: boolean };
  goals: string;
  issues: Issue[];
  /** Those of their files that are in the repository. No copy has them, or any model could read them unmarked. */
  issueFiles: string[];
  /** The user's globs and the repository's, and the files that goals and issues come from. */
  protect: string[];
  tasks: number;
  fixRounds: number;
  maxEmpty: number;
  maxCostUsd: number;
  maxSteps: number;
  sandbox: boolean;
  dryRun: boolean;
}
