import * as z from "zod";
import { Glob } from "../globs.ts";
import { MAX_MCP_TOOLS, McpToolName } from "../mcp.ts";
import { Usage, Usd } from "../money.ts";
import { ToolDefinition } from "./chat.ts";
import { AbsolutePath, Id, Timestamp } from "./fields.ts";

export const Outcome = z.enum(["success", "unverified", "failed", "blocked", "incomplete"]);
export type Outcome = z.infer<typeof Outcome>;

const RunSettings = z.strictObject({
  workspace: AbsolutePath,
  sandboxed: z.boolean(),
  scratch: AbsolutePath.regex(/\/gatehouse-[\w-]+$/, "expected a folder called gatehouse-SOMETHING")
    .optional()
    .describe(
      "A folder of the run's own, which it may use as freely as the workspace. The name keeps it from being just any folder.",
    ),
  parent_id: Id.optional(),
  /** The folder that the workspace is a copy of. The token's bounds, path rules and grants hold as they do there. */
  copy_of: AbsolutePath.optional(),
  max_cost_usd: Usd.optional(),
  read_only: z.boolean().optional(),
  confined: z
    .boolean()
    .optional()
    .describe("Denies whatever `standard` would ask about, even if a rule or a grant allows it."),
  protected_paths: z
    .array(Glob.max(500))
    .max(200)
    .optional()
    .describe("Globs, relative to the workspace, that the run may not write to."),
  tools: z
    .array(z.string().min(1).max(200))
    .max(500)
    .optional()
    .describe("The capabilities that this runner implements. Left out, the run may use any."),
});

export const NewRun = RunSettings.refine(
  ({ workspace, copy_of }) =>
    copy_of === undefined || /\/gatehouse-worktree-\w+\/(?!\.\.?$)[^/]+$/.test(workspace),
  { path: ["workspace"], error: "expected a copy to be in a folder called gatehouse-worktree-SOMETHING" },
);
export type NewRun = z.infer<typeof NewRun>;

/** What became of a released action, by the runner's word. */
export const ActionResult = z.strictObject({
  action_id: Id,
  ok: z.boolean(),
  exit_code: z.int().optional(),
});
export type ActionResult = z.infer<typeof ActionResult>;

/** In the reason for denying a write to one of a run's `protected_paths`. */
export const PROTECTED_IN_RUN = "is protected in this run";

export const MAX_RESULTS_PER_REPORT = 500;

export const RunPatch = RunSettings.omit({ copy_of: true, confined: true })
  .partial()
  .extend({
    /** Joins the run's tools. Their servers can only be started once there is a run to judge that in. */
    mcp_tools: z.array(McpToolName).max(MAX_MCP_TOOLS).optional(),
    results: z.array(ActionResult).max(MAX_RESULTS_PER_REPORT).optional(),
    outcome: Outcome.nullable().optional().describe("Null reopens a run that had ended."),
    reason: z.string().max(2000).optional(),
  });
export type RunPatch = z.infer<typeof RunPatch>;

export const Run = z.object({
  id: Id,
  token_id: Id,
  parent_id: Id.nullable(),
  workspace: z.string(),
  scratch: z.string().nullable(),
  sandboxed: z.boolean(),
  read_only: z.boolean(),
  protected_paths: z.array(z.string()),
  max_cost_usd: z.number().nullable(),
  outcome: Outcome.nullable(),
  created_at: Timestamp,
  cost_usd: z
    .number()
    .nullable()
    .describe("With its child runs. Null once it has called a model that has no price."),
  usage: Usage,
});
export type Run = z.infer<typeof Run>;

/** A new run comes with the tools that the directory gives it. */
export const OpenedRun = Run.extend({ tools: z.array(ToolDefinition) });
export type OpenedRun = z.infer<typeof OpenedRun>;

/** What the gate needs to know of a run. */
export type RunFacts = Pick<Run, "workspace" | "scratch" | "sandboxed" | "read_only" | "protected_paths"> & {
  tools: string[] | null;
  copy_of?: string;
  confined?: boolean;
};
