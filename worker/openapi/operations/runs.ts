import { JudgedAction, NewAction } from "../../../shared/wire/actions.ts";
import { Execution } from "../../../shared/wire/capabilities.ts";
import { Entry } from "../../../shared/wire/ledger.ts";
import { PageQuery, pageOf } from "../../../shared/wire/lists.ts";
import { NewRun, OpenedRun, Run, RunPatch } from "../../../shared/wire/runs.ts";
import { ListedRun, RunQuery } from "../../../shared/wire/usage.ts";
import { ANY_ROLE, type Operations } from "../operation.ts";

export const RUNS: Operations = {
  "POST /v1/runs": {
    id: "openRun",
    summary: "Open a run",
    notes: "The answer has the definitions of the tools that it may use.",
    roles: ["agent"],
    body: NewRun,
    status: 201,
    answer: OpenedRun,
    errors: ["not_found"],
  },
  "GET /v1/runs": {
    id: "listRuns",
    summary: "List runs, newest first",
    notes: "The times select by when a run was opened. Its totals leave out its child runs.",
    roles: ANY_ROLE,
    query: RunQuery,
    answer: pageOf(ListedRun),
  },
  "GET /v1/runs/{id}": {
    id: "getRun",
    summary: "Get a run, with its cost and usage",
    roles: ANY_ROLE,
    answer: Run,
    errors: ["not_found"],
  },
  "PATCH /v1/runs/{id}": {
    id: "updateRun",
    summary: "Report a run's results and outcome, or change its settings",
    notes:
      "Restrictions only narrow. `tools` replaces the list. `workspace` and `parent_id` may be repeated, not changed.",
    roles: ["agent"],
    body: RunPatch,
    answer: Run,
    errors: ["not_found"],
  },
  "GET /v1/runs/{id}/timeline": {
    id: "getTimeline",
    summary: "List a run's ledger entries, oldest first",
    roles: ANY_ROLE,
    query: PageQuery,
    answer: pageOf(Entry),
    errors: ["not_found"],
  },
  "POST /v1/actions": {
    id: "proposeAction",
    summary: "Ask the gate about an action that no model proposed",
    roles: ["agent"],
    body: NewAction,
    status: 201,
    answer: JudgedAction,
    errors: ["not_found"],
  },
  "POST /v1/actions/{id}/execute": {
    id: "executeAction",
    summary: "Have the Worker send a released action",
    notes:
      "It is sent at most once. A repeat gets the stored result, which is `unknown` after a crash. An approval must be redeemed first.",
    roles: ["agent"],
    answer: Execution,
    errors: ["not_found", "conflict"],
  },
};
