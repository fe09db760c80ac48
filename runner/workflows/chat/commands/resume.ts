import { didYouMean } from "../../../../shared/suggest.ts";
import { UsageError } from "../../../config/errors.ts";
import type { RunState } from "../../../journal/state.ts";
import { isConversationIn, readRuns } from "../../../journal/stored-runs.ts";
import { withoutAttachments } from "../mentions.ts";
import { replay } from "../view/replay.ts";
import type { Chat, SlashCommand } from "./command.ts";

const MOST_OFFERED = 30;
const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

export const resume: SlashCommand = {
  name: "resume",
  usage: "[RUN]",
  summary: "Go back to an earlier conversation in this folder",
  async run(argument, chat) {
    const { session, screen } = chat;
    const runs = otherRunsHere(chat, argument ? Number.POSITIVE_INFINITY : MOST_OFFERED);
    if (runs.length === 0) throw new UsageError("There is no other conversation in this folder.");
    const chosen = argument
      ? runs.find(({ id }) => id === argument)
      : await screen.questions.choose("Which one?", runs);
    if (chosen) return replay(await session.resume(chosen.state), screen);
    const ids = runs.map(({ id }) => id);
    if (argument)
      throw new UsageError(`There is no other run "${argument}" in this folder.${didYouMean(argument, ids)}`);
  },
};

function otherRunsHere(
  { session, screen }: Chat,
  most: number,
): { id: string; label: string; state: RunState }[] {
  const { home, workspace } = session.stint;
  const runs = [];
  for (const { id, updatedAt, state } of readRuns(home, (why) => screen.note(why))) {
    const [first] = state.turns;
    if (first === undefined || !isConversationIn(workspace, state) || id === session.state?.start.run_id)
      continue;
    const label = `${WHEN.format(updatedAt)}  ${withoutAttachments(first).replace(/\s+/g, " ").slice(0, 200)}`;
    if (runs.push({ id, label, state }) >= most) break;
  }
  return runs;
}
