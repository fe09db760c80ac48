import { randomText } from "../../shared/ids.ts";
import type { Person } from "../../shared/wire/channels.ts";
import { queryApprovals } from "../approvals/query.ts";
import { accountOf } from "../tokens/accounts.ts";
import { FIRST_ADMIN } from "../tokens/store.ts";
import type { Line } from "./line.ts";
import type { Press } from "./platform.ts";
import { honourPress, showApproval } from "./prompts.ts";

/** Of the approvals that wait when an approver is paired, the newest few are shown. */
const MOST_TO_CATCH_UP = 10;

/** What a Mailbox owes someone. It is stored first, and done after. */
export type Chore =
  | { kind: "say"; chat_id: string; text: string }
  | { kind: "show_approval"; chat_id: string; approval_id: string }
  | { kind: "catch_up"; chat_id: string }
  | { kind: "record_pairing"; person: Person }
  | Press;

export async function doChore(line: Line, chore: Chore): Promise<void> {
  const { env, channel, platform, sender } = line;
  switch (chore.kind) {
    case "say":
      await sender.send(platform, { chat_id: chore.chat_id, key: randomText(16), parts: [chore.text] });
      return;
    case "show_approval":
      return showApproval(line, chore.chat_id, chore.approval_id);
    case "catch_up": {
      const query = { token_id: channel.token_id, status: "pending", limit: MOST_TO_CATCH_UP } as const;
      const { data } = await queryApprovals(env.DB, FIRST_ADMIN, query);
      for (const { id } of data.toReversed()) await showApproval(line, chore.chat_id, id);
      return;
    }
    case "record_pairing": {
      const change = { change: "channel.paired", target: channel.id, details: chore.person };
      return accountOf(env, chore.person.paired_by).recordChange(change);
    }
    case "press":
      return honourPress(line, chore);
  }
}
