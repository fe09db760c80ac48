import {
  type Component,
  Markdown,
  truncateToWidth,
  visibleWidth,
  wrapTextWithAnsi,
} from "@earendil-works/pi-tui";
import { safeText } from "../../../terminal/safe-text.ts";
import { MARKDOWN_THEME } from "./theme.ts";

/** A piece of the screen. It is drawn again only when the width changes, or after `invalidate`. */
export type Block = Component;

export function lines(draw: (width: number) => string[]): Block {
  let drawn: { width: number; lines: string[] } | undefined;
  return {
    render(width) {
      if (drawn?.width !== width) drawn = { width, lines: draw(width).map((line) => fit(line, width)) };
      return drawn.lines;
    },
    invalidate() {
      drawn = undefined;
    },
  };
}

/** Takes anyone's text. */
export function markdownLines(text: string, width: number): string[] {
  return new Markdown(safeText(text).trim(), 0, 0, MARKDOWN_THEME)
    .render(width)
    .map((line) => line.trimEnd());
}

/** The library ends the process on a line that is too wide. */
export function fit(line: string, width: number): string {
  const spaced = line.replaceAll("\t", "   ");
  return visibleWidth(spaced) > width ? truncateToWidth(spaced, width, "…") : spaced;
}

/** Wraps one line, and indents what runs over: by default, an indented line by two more. */
export function hanging(
  line: string,
  width: number,
  indent = /^ +/.test(line) ? line.search(/\S|$/) + 2 : 0,
): string[] {
  const spaced = line.replaceAll("\t", "   ");
  if (visibleWidth(spaced) <= width) return [spaced];
  const margin = Math.min(indent, Math.floor(width / 2));
  const lead = Math.min(spaced.search(/\S|$/), margin);
  return wrapTextWithAnsi(spaced.slice(lead), width - margin).map(
    (part, index) => " ".repeat(index === 0 ? lead : margin) + part,
  );
}

/** The same for text of several lines. */
export function wrapped(text: string, width: number, indent?: number): string[] {
  return text.split("\n").flatMap((line) => hanging(line, width, indent));
}
