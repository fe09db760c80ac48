import { existsSync } from "node:fs";
import type { ChannelMessage } from "../../../shared/wire/channels.ts";
import { OpenRun } from "../../agent/open-run.ts";
import type { Receipt } from "../../agent/receipt.ts";
import type { Stint } from "../../agent/stint.ts";
import { isDone, type RunSettings } from "../../journal/events.ts";
import type { RunState } from "../../journal/state.ts";
import { journalPath } from "../../journal/stored-runs.ts";
import type { Conversations } from "./conversations.ts";
import { correspondent } from "./correspondent.ts";
import { idOf, type Line } from "./line.ts";
import { fromModel } from "./mark.ts";
import { owedText } from "./passages.ts";
import { describeEnding } from "./wording.ts";

export interface Post extends Pick<Stint, "home" | "workspace"> {
  line: Line;
  conversations: Conversations;
  /** The clock of its time limit starts now. */
  stintFor(signal: AbortSignal): Stint;
  /** The settings that a conversation goes on with. */
  settingsFor(earlier: RunState): RunSettings;
}

export interface Taken {
  receipt: Receipt;
  /** What the person has yet to be sent. */
  owed: string[];
}

/** Makes a message one turn of its chat's run. Given the same message again, it goes on from wherever that got to. */
export async function takeTurn(post: Post, message: ChannelMessage, signal: AbortSignal): Promise<Taken> {
  const { line, conversations, home, workspace } = post;
  const stored = conversations.get(message.chat_id);
  const known =
    stored?.workspace === workspace && existsSync(journalPath(home, stored.run_id)) ? stored : undefined;
  const role = correspondent((text, stop) => line.send(message, text, stop));
  const given = { ...post.stintFor(signal), role };
  const run = await (known ? OpenRun.reopen(known.run_id, given) : OpenRun.start(message.text, given));
  try {
    const stint = known ? { ...given, settings: post.settingsFor(run.journal.state) } : given;
    const { start, turns, ending } = run.journal.state;
    if (known?.message === idOf(message) && known.turn <= turns.length) {
      const isOver = ending !== undefined && ending.cause !== "interrupted";
      return await conclude(run, await (isOver ? run.reclose(stint, ending) : run.work(stint)));
    }
    const turn = known ? turns.length + 1 : 1;
    conversations.set(message.chat_id, { run_id: start.run_id, workspace, message: idOf(message), turn });
    return await conclude(run, await run.work(stint, { request: known && { request: message.text } }));
  } finally {
    await run.close();
  }
}

/** A turn that only talked needs no verdict. Any other gets the harness's, whatever the model has claimed. */
async function conclude(
  { journal: { state }, bench: { snapshots } }: OpenRun,
  receipt: Receipt,
): Promise<Taken> {
  const from = state.spans.find(({ turn }) => turn === state.turns.length)?.from;
  const to = state.spans.at(-1)?.to;
  const changes = from && to ? await snapshots.changes(from, to) : [];
  const unsaid = owedText(state.speech, receipt.answer).map(fromModel);
  const onlyTalked = isDone(receipt) && changes.length === 0 && unsaid.length + state.speech.sent.length > 0;
  const changed = changes.map(({ path }) => path);
  return { receipt, owed: onlyTalked ? unsaid : [...unsaid, describeEnding(receipt, changed)] };
}
