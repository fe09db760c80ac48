import type { Approval } from "../../shared/wire/approvals.ts";
import type { Person } from "../../shared/wire/channels.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { requireIndependence } from "../approvals/independence.ts";
import { unwrap } from "../objects/answer.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import { accountOf } from "../tokens/accounts.ts";
import { findLiveToken } from "../tokens/live.ts";
import { findToken } from "../tokens/store.ts";
import { canSee } from "../tokens/visibility.ts";
import { isRefusal, type Line } from "./line.ts";
import { paced } from "./pacing.ts";
import { findPerson } from "./people.ts";
import type { Press } from "./platform.ts";
import { describeEnding, writePrompt } from "./prompt-text.ts";
import type { Shelves } from "./storage.ts";

/** The message that carries an approval's buttons, for as long as it does. */
interface Prompt {
  messageId: string;
  text: string;
  isWhole: boolean;
  expiresAt: number;
}

/** Brings one chat up to date with an approval as it stands now, so it does not matter how often or how late. */
export async function showApproval(line: Line, chatId: string, approvalId: string): Promise<void> {
  const { env, channel, shelves, platform } = line;
  const approval = unwrap(await accountOf(env, channel.token_id).getApproval(approvalId));
  const prompt = findPrompt(shelves, chatId, approvalId);
  if (approval.status === "pending") return prompt ? undefined : ask(line, chatId, approval);
  if (prompt === undefined) return;
  const text = `${prompt.text}\n\n${describeEnding(approval)}`;
  await paced(shelves, { lane: chatId }, () => platform.edit(chatId, prompt.messageId, text)).catch(
    (error) => {
      // The person may have deleted the message.
      if (!isRefusal(error)) throw error;
    },
  );
  shelves.sql.exec("DELETE FROM prompts WHERE approval_id = ? AND chat_id = ?", approvalId, chatId);
}

/** Decides as the person who pressed, if they may, and tells them how it stands. */
export async function honourPress(line: Line, { chat_id, press_id, data }: Press): Promise<void> {
  const [, verb, approvalId] = /^(approve|deny):(\w+)$/.exec(data) ?? [];
  const person = findPerson(line.shelves, chat_id);
  if (approvalId === undefined || person?.role !== "approver") return;
  const answer = await decide(line, person, approvalId, verb === "approve" ? "approve" : "deny").catch(
    (error) => {
      if (isRefusal(error)) return error.message;
      throw error;
    },
  );
  await line.platform.answerPress(press_id, answer).catch(async (error) => {
    // A press can be answered only for a short while, and may have waited for the gateway to start.
    if (!isRefusal(error)) throw error;
    await line.sender.send(line.platform, { chat_id, key: press_id, parts: [`${approvalId}: ${answer}`] });
  });
}

export function hasOpenPrompt(shelves: Shelves, now: number): boolean {
  return selectNumber(shelves, "SELECT count(*) FROM prompts WHERE body ->> 'expiresAt' > ?", now) > 0;
}

async function ask(line: Line, chat_id: string, approval: Approval): Promise<void> {
  const { env, channel, shelves, platform, sender } = line;
  const person = findPerson(shelves, chat_id);
  if (person?.role !== "approver" || !(await deciderFor(line, person))) return;
  const agent = await findToken(env, channel.token_id);
  const { parts, isWhole } = writePrompt(approval, agent?.name ?? channel.token_id, platform.maxLength);
  const buttons = [
    ...(isWhole ? [{ label: "Approve", data: `approve:${approval.id}` }] : []),
    { label: "Deny", data: `deny:${approval.id}` },
  ];
  const messageId = await sender.send(platform, { chat_id, key: approval.id, parts, buttons });
  const prompt: Prompt = {
    messageId,
    text: parts.at(-1) ?? "",
    isWhole,
    expiresAt: Date.parse(approval.expires_at),
  };
  shelves.sql.exec("INSERT INTO prompts VALUES (?, ?, ?)", approval.id, chat_id, JSON.stringify(prompt));
}

async function decide(line: Line, person: Person, id: string, decision: "approve" | "deny"): Promise<string> {
  const { env, channel, shelves, platform } = line;
  const decider = await deciderFor(line, person);
  if (decider === undefined)
    return "The token that you decide with no longer may. Ask an admin to pair you again.";
  const account = accountOf(env, channel.token_id);
  const approval = unwrap(await account.getApproval(id));
  if (approval.status !== "pending") return describeEnding(approval);
  if (decision === "approve") {
    if (!findPrompt(shelves, person.chat_id, id)?.isWhole) return "You have not been shown this call.";
    await requireIndependence(env, decider, approval, { decision });
  }
  const by = { id: decider.id, name: `${person.name} (${platform.name} ${person.chat_id})` };
  return describeEnding(unwrap(await account.decide(id, { decision, by })));
}

/** The token whose rights a person decides with, while it has them. One who was given none may well be the agent's owner. */
async function deciderFor({ env, channel }: Line, person: Person): Promise<Token | undefined> {
  const token = await findLiveToken(env, person.approver_id ?? person.paired_by);
  if (token === undefined || !(await canSee(env, token, channel.token_id))) return undefined;
  if (person.approver_id !== null) return token;
  return { ...token, owner: (await findToken(env, channel.token_id))?.owner ?? null };
}

function findPrompt(shelves: Shelves, chatId: string, approvalId: string): Prompt | undefined {
  const query = "SELECT body FROM prompts WHERE approval_id = ? AND chat_id = ?";
  return selectBodies<Prompt>(shelves, query, approvalId, chatId)[0];
}
