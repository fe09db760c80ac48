import { formatCount } from "../../../../shared/figures.ts";
import { firstLine } from "../../../../shared/first-line.ts";
import type { Action } from "../../../../shared/wire/actions.ts";
import type { Receipt } from "../../../agent/receipt.ts";
import type { ToolResult } from "../../../journal/tool-result.ts";
import type { Observation } from "../../../loop/agent.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import { withoutAttachments } from "../mentions.ts";
import type { Session } from "../session.ts";
import { type Block, lines, markdownLines } from "./block.ts";
import { type Call, callLines } from "./call-block.ts";
import type { Screen } from "./screen.ts";
import { paint } from "./theme.ts";

interface Reply {
  text: string;
  block: Block;
}

const KEPT_CHARACTERS = 4000;

/** Turns what a run does into blocks of the transcript. */
export class TurnView {
  readonly #screen: Screen;
  /** Those that have no result yet. A call has a block from when it starts. */
  readonly #calls = new Map<string, Call & { block?: Block }>();
  #reply: Reply | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** Learns of calls that are yet to run, such as those that an earlier turn left waiting. */
  expect(actions: readonly Action[]): void {
    for (const action of actions) this.#calls.set(action.action_id, { action, output: "" });
  }

  show(event: Observation): void {
    const screen = this.#screen;
    switch (event.type) {
      case "text":
        this.#showReply((this.#reply?.text ?? "") + event.text);
        break;
      case "model_replied":
        this.#showReply(event.reply.content);
        this.#reply = undefined;
        this.expect(event.reply.actions);
        break;
      case "action_proposed":
        this.#calls.set(event.action.action_id, { action: event.action, source: event.source, output: "" });
        break;
      case "action_started":
        this.#showCall(event.action_id);
        break;
      case "tool_output":
        this.#showOutput(event.text);
        break;
      case "action_finished":
        this.#showCall(event.action_id, event.result);
        this.#calls.delete(event.action_id);
        break;
      case "steered":
        screen.echo(withoutAttachments(event.text));
        break;
      case "stop_rejected":
        screen.print(paint("yellow", `↺ ${safeLine(firstLine(event.feedback), 300)}`));
        break;
      case "compacted": {
        const { before, after } = event.compaction;
        screen.note(`Compacted from about ${formatCount(before)} tokens to ${formatCount(after)}.`);
        break;
      }
      case "notice":
        screen.note(event.text);
        break;
      case "run_ended":
        this.#reply = undefined;
        this.#calls.clear();
        break;
    }
    screen.redraw();
  }

  showEnding({ outcome, cause, reason, checks }: Receipt, { isPlanning }: Session): void {
    const screen = this.#screen;
    if (cause === "question") screen.sayMarkdown(`**?** ${reason}`);
    else if (cause === "interrupted") screen.note("Stopped. The conversation is kept.");
    else if (outcome === "success")
      screen.print(`${paint(["bold", "green"], "✓ verified")}: ${safeLine(reason)}`);
    else if (outcome !== "unverified") screen.warn(`${outcome}: ${reason}`);
    else if (isPlanning)
      screen.note("/plan accept carries it out, and /plan off drops it. Or say what to change.");
    else if (checks.length > 0) screen.note(`unverified: ${reason}`);
  }

  #showReply(text: string): void {
    if (this.#reply === undefined) {
      if (text.trim() === "") return;
      const reply: Reply = { text, block: lines((width) => ["", ...markdownLines(reply.text, width)]) };
      this.#reply = reply;
      this.#screen.add(reply.block);
    }
    this.#reply.text = text;
    this.#reply.block.invalidate();
  }

  #showCall(id: string, result?: ToolResult): void {
    const call = this.#calls.get(id);
    if (call === undefined) return;
    call.result = result;
    call.block ??= this.#screen.addToList(lines((width) => callLines(call, width)));
    call.block.invalidate();
  }

  #showOutput(text: string): void {
    const call = [...this.#calls.values()].findLast(({ block }) => block);
    if (call === undefined) return;
    call.output = (call.output + text).slice(-KEPT_CHARACTERS);
    call.block?.invalidate();
  }
}
