import type { ToolResult } from "../../journal/tool-result.ts";
import { shorten } from "../clip.ts";
import { fenced } from "../fence.ts";

/** One thing to tell the model, with our words kept apart from the page's. */
export interface Report {
  ok: boolean;
  says?: string;
  /** Anything that a page may have chosen, an address included. */
  shows?: string;
  image?: string;
}

const NOTE_BYTES = 1500;
const MAIN_BYTES = 12_000;

/** The last report is the action's own, and the others are what happened along the way. */
export function toResult(reports: Report[]): ToolResult {
  const parts = reports.flatMap(({ says, shows }, index) => [
    says,
    shows && fenced(shorten(shows, index === reports.length - 1 ? MAIN_BYTES : NOTE_BYTES)),
  ]);
  return {
    ok: reports.every(({ ok }) => ok),
    content: parts.filter(Boolean).join("\n"),
    image: reports.at(-1)?.image,
  };
}
