import type { Observer } from "../../../loop/agent.ts";
import { readGitDiff } from "../../../workspace/git/diff.ts";
import { renderFinding, renderReport } from "../../review/render.ts";
import { reviewDiff } from "../../review/review.ts";
import { runJob } from "../job.ts";
import type { SlashCommand } from "./command.ts";

const FIX = { label: "Have the agent fix them" };

export const review: SlashCommand = {
  name: "review",
  usage: "[RANGE]",
  summary: "Review the uncommitted changes, or a range of commits",
  async run(range, { session, screen }) {
    const { stint } = session;
    const diff = await readGitDiff(stint.workspace, range || undefined);
    // The reviewer's steps are no part of this conversation.
    const observe: Observer = (observation) => {
      if (observation.type === "notice" || observation.type === "approval_needed") stint.observe(observation);
    };
    // As a child of the chat's run, it counts in that run's cost, and is held to its limit.
    const report = await runJob(session, ({ journal }) =>
      reviewDiff(
        diff,
        { ...stint, observe, maxCostUsd: undefined },
        { parentId: journal.state.start.run_id },
      ),
    );
    screen.say(renderReport(report, diff));
    if (report.findings.length === 0 || report.stopped) return;
    if ((await screen.questions.choose("What next?", [{ label: "Leave them" }, FIX])) !== FIX) return;
    const lead = "A review found these. Check each, and fix those that are real.";
    await session.work({ request: { request: [lead, ...report.findings.map(renderFinding)].join("\n") } });
  },
};
