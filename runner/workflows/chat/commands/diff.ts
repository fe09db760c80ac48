import { snapshotNow } from "../../../agent/changes.ts";
import type { SlashCommand } from "./command.ts";

export const diff: SlashCommand = {
  name: "diff",
  summary: "Show what has changed since the conversation began",
  async run(_, { session: { run }, screen }) {
    const first = run?.journal.state.spans[0];
    if (!run || !first) return screen.note("Nothing has changed.");
    const { state } = run.journal;
    const { snapshots } = run.bench;
    const now = await snapshotNow(state, snapshots);
    const text = await snapshots.diff(first.from, now.id);
    if (text.trim() === "") screen.note("Nothing has changed.");
    else screen.sayDiff(text.replace(/^index .*\n--- .*\n\+\+\+ .*\n/gm, ""));
    if (now.omitted) screen.note(now.omitted);
  },
};
