import { UsageError } from "../../../config/errors.ts";
import { describeLeftOut, readGitDiff } from "../../../workspace/git/diff.ts";
import { commitSeen } from "../../commit/commit.ts";
import { draftMessage } from "../../commit/draft.ts";
import { runJob } from "../job.ts";
import type { SlashCommand } from "./command.ts";

const COMMIT = { label: "Commit" };

export const commit: SlashCommand = {
  name: "commit",
  usage: "[MESSAGE]",
  summary: "Commit the changes, with a message that the model drafts",
  async run(given, { session, screen }) {
    if (session.isPlanning)
      throw new UsageError("A commit writes, so it waits for /plan accept or /plan off.");
    const diff = await readGitDiff(session.stint.workspace);
    const leftOut = ["", ...describeLeftOut(diff)].join("\n");
    if (diff.paths.length === 0) return screen.say(`There is nothing to commit.${leftOut}`);

    const message = given || (await runJob(session, (agent) => draftMessage(agent, diff)));
    screen.sayDiff(diff.patch);
    screen.say(`${message}\n\nFiles: ${diff.paths.join(", ")}${leftOut}`);
    if (
      (await screen.questions.choose("Commit these files with this message?", [
        COMMIT,
        { label: "Cancel" },
      ])) !== COMMIT
    )
      return screen.say("Nothing was committed. For other words, give them after /commit.");

    const performed = await runJob(session, (agent) => commitSeen(agent, diff, message));
    if (performed.kind === "blocked") screen.say(performed.ending.reason);
    else if (performed.kind === "not run") screen.say(performed.reason);
    else screen.say(performed.result.ok ? "Committed." : `The commit failed.\n${performed.result.content}`);
  },
};
