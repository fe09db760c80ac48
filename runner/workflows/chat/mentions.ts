import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { relative, resolve } from "node:path";
import { readFile } from "../../../shared/capabilities.ts";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { UsageError } from "../../config/errors.ts";
import type { Request } from "../../journal/events.ts";
import type { ToolResult } from "../../journal/tool-result.ts";
import type { Agent } from "../../loop/agent.ts";
import { act } from "../../loop/perform.ts";
import { isInside } from "../../workspace/bounds.ts";
import { ifReadable } from "../../workspace/readable.ts";
import { runJob } from "./job.ts";
import type { Session } from "./session.ts";

export interface Mention {
  /** With links resolved; relative if it is in the workspace. */
  path: string;
  offset?: number;
  limit?: number;
}

const MENTION = /(?<=^|[\s(])@(?:"([^"\n]+)"|([^\s:]+))(?::(\d+)(?:-(\d+))?)?/g;
const ATTACHED = "\n\n<attached path=";

/** A request, with the files that the `typed` part of it names. */
export async function withMentions(text: string, session: Session, typed = text): Promise<Request> {
  const mentions = findMentions(typed, session.stint.workspace);
  return mentions.length === 0
    ? { request: text }
    : runJob(session, (agent) => attach(text, mentions, agent));
}

/** The files are read through the gate, so its rules and masks apply. */
export async function attach(text: string, mentions: Mention[], agent: Agent): Promise<Request> {
  const results: (ToolResult & Mention)[] = [];
  for (const mention of mentions) {
    const read = await act(agent, { tool: readFile.name, arguments: { ...mention }, source: "user" });
    if (read.kind !== "ran" || !read.result.ok)
      throw new UsageError(`${mention.path} could not be attached, so nothing was sent.`);
    results.push({ ...mention, ...read.result });
  }
  const { model, vision } = agent.journal.state.settings;
  const images = results.flatMap(({ image }) => image ?? []);
  if (images.length > 0 && !vision)
    throw new UsageError(`${model} cannot see images. Nothing was sent. See /model.`);
  const files = results.map(
    ({ path, content }) => `${ATTACHED}${JSON.stringify(path)}>\n${content}\n</attached>`,
  );
  return { request: text + files.join(""), images: images.length > 0 ? images : undefined };
}

/** A request as the user typed it. */
export function withoutAttachments(request: string): string {
  return request.split(ATTACHED, 1).join();
}

/** `@word` is a mention only if there is such a file, so `@types/node` and `@Override` stay text. */
export function findMentions(text: string, workspace: string): Mention[] {
  const mentions = [...text.matchAll(MENTION)].flatMap(([whole, quoted, bare = "", first, last]) => {
    const named = (quoted ? [quoted] : [bare, bare.replace(/[.,;!?)'"]+$/, "")])
      .map((name) => resolve(workspace, name.replace(/^~(?=\/)/, homedir())))
      .find((path) => ifReadable(() => statSync(path).isFile()));
    if (named === undefined) return [];
    const real = realpathSync(named);
    if (isSecretFile(named) || isSecretFile(real))
      throw new UsageError(`${whole} is a file of secrets, so nothing was sent. Leave out the @.`);
    const path = isInside(workspace, real) ? relative(workspace, real) : real;
    if (first === undefined) return { path };
    const [offset, end] = [Number(first), Number(last ?? first)];
    if (offset < 1 || end < offset)
      throw new UsageError(`${whole} names no lines, so nothing was sent. Write it as @file:10-50.`);
    return { path, offset, limit: end - offset + 1 };
  });
  return [...new Map(mentions.map((mention) => [JSON.stringify(mention), mention])).values()];
}
