import { relative } from "node:path";
import type { Exchange } from "../../journal/conversation.ts";
import type { RunState } from "../../journal/state.ts";
import { shorten } from "../../tools/clip.ts";
import { checklist } from "../checklist.ts";
import { type Gauge, openRequests } from "./gauge.ts";

interface Sources {
  state: RunState;
  fill: Gauge;
  summary: string;
  changed: string[];
  /** What follows the digest, and so need not be repeated in it. */
  kept: readonly Exchange[];
}

/** Of the room, for each list. */
const LIST_SHARE = 0.02;
const DONE_REQUEST_BYTES = 200;

/** The message that stands for the steps that were taken out. Only the summary in it rests on a model's word. */
export function writeDigest({ state, fill, summary, changed, kept }: Sources): string {
  const { start, turns, objection, sightings } = state;
  const isDropped = (text: string): boolean => !kept.some((said) => "text" in said && said.text === text);
  const list = (items: string[]): string => latest(items, fill.bytesFor(fill.room * LIST_SHARE));
  const open = openRequests(state);
  const done = turns.slice(0, -open.length).map((request) => shorten(request, DONE_REQUEST_BYTES));
  const sections = {
    "Earlier requests, which are done. Do not do them again": list(done),
    "The current request": open.filter(isDropped).join("\n\n"),
    "Your notes on the steps that were dropped": summary,
    "Your to-do list": checklist(state.todos),
    "Files that you have read or written": list(
      [...new Map(sightings).keys()].map((path) => relative(start.workspace, path)),
    ),
    "Files that are changed": list(changed),
    "What the verifier last said": objection && isDropped(objection) ? objection : "",
  };
  return [
    "[The oldest steps were dropped to fit the window. Carry on from where you were.]",
    ...Object.entries(sections).flatMap(([title, body]) => (body ? [`## ${title}\n${body}`] : [])),
  ].join("\n\n");
}

function latest(items: string[], bytes: number): string {
  let left = bytes;
  const from =
    items.findLastIndex((item, place) => {
      left -= Buffer.byteLength(item) + 3;
      return left < 0 && place < items.length - 1;
    }) + 1;
  return [...(from > 0 ? [`(${from} more)`] : []), ...items.slice(from).map((item) => `- ${item}`)].join(
    "\n",
  );
}
