import { countOf } from "../../../../shared/figures.ts";
import { maskSecrets } from "../../../../shared/mask.ts";
import type { Action, ActionSource } from "../../../../shared/wire/actions.ts";
import { checklist } from "../../../context/checklist.ts";
import type { ToolResult } from "../../../journal/tool-result.ts";
import { gistOf, titleOf } from "../../../terminal/calls.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import { plainText } from "../../../tools/bash/plain-text.ts";
import { hanging } from "./block.ts";
import { diffOf, paintDiffLine } from "./diff.ts";
import { dim, paint } from "./theme.ts";

export interface Call {
  action: Action;
  /** Left out, the model proposed it. */
  source?: ActionSource;
  /** The end of what it has printed so far. */
  output: string;
  result?: ToolResult;
}

const MOST_OUTPUT_LINES = 4;
const MOST_DIFF_LINES = 20;

/** A line for the call, and under it its output, its diff or why it failed. */
export function callLines(call: Call, width: number): string[] {
  const { action, source, result } = call;
  const label = source === "check" || source === "verifier" ? "check" : undefined;
  const failure = result?.ok === false ? hanging(`  ✗ ${safeLine(gistOf(result), 300)}`, width) : [];
  return [
    `${paint("cyan", "▸")} ${safeLine(titleOf(action, label), width)}`,
    ...body(call, width),
    ...failure.map((line) => paint("red", line)),
  ];
}

function body({ action, source, output, result }: Call, width: number): string[] {
  // The user ran it to see what it prints.
  if (source === "user" && result?.details?.kind === "command")
    return result.content
      .split("\n")
      .slice(0, result.ok ? undefined : -1)
      .flatMap((line) => hanging(`  ${safeLine(line)}`, width));
  if (result?.details?.kind === "todos")
    return checklist(result.details.todos)
      .split("\n")
      .flatMap((line) => hanging(`  ${safeLine(line)}`, width, 6));

  const diff = result?.ok ? diffOf(action) : [];
  const left = diff.length - MOST_DIFF_LINES;
  const tail = maskSecrets(plainText(output))
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-MOST_OUTPUT_LINES);
  return [
    ...tail.map((line) => dim(`  │ ${safeLine(line, width)}`)),
    ...diff.slice(0, MOST_DIFF_LINES).map((line) => `  ${paintDiffLine(line)}`),
    ...(left > 0 ? [dim(`  … ${countOf(left, "more line")}; see /diff`)] : []),
  ];
}
