import { formatCount } from "../../shared/figures.ts";
import { firstLine } from "../../shared/first-line.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { ToolResult } from "../journal/tool-result.ts";
import type { Observation } from "../loop/agent.ts";
import { describeApproval } from "./approval.ts";
import { gistOf, titleOf } from "./calls.ts";
import { LiveOutput } from "./live-output.ts";
import { safeLine, safeText } from "./safe-text.ts";
import { type Paint, painterFor } from "./style.ts";

const DEFAULT_COLUMNS = 120;
const LOGGED_CHECK_LINES = 10;

/** Shows a run as it goes: what the model says, and a line for each call. */
export class Progress {
  readonly #stream: NodeJS.WriteStream;
  readonly #paint: Paint;
  readonly #calls = new Map<string, { title: string; isCheck: boolean; shown: boolean }>();
  readonly #live: LiveOutput;
  #inMidLine = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.#paint = painterFor(stream);
    this.#live = new LiveOutput(stream, this.#paint);
  }

  /** On a terminal text appears as it comes, the final answer included. A log gets it a reply at a time. */
  get showsAnswer(): boolean {
    return this.#stream.isTTY === true;
  }

  /** Learns of calls that were proposed before this process began. */
  expect(actions: readonly Action[], label?: string): void {
    const isCheck = label === "check" || label === "verifier";
    for (const action of actions)
      this.#calls.set(action.action_id, { title: titleOf(action, label), isCheck, shown: false });
  }

  show(observation: Observation): void {
    switch (observation.type) {
      case "text":
        if (this.showsAnswer) this.#write(safeText(observation.text));
        break;
      case "tool_output":
        this.#live.add(observation.text);
        break;
      case "model_replied": {
        const { content, actions } = observation.reply;
        if (!this.showsAnswer && actions.length > 0) this.#write(safeText(content.trim()));
        this.#endLine();
        this.expect(actions);
        break;
      }
      case "action_proposed":
        this.expect([observation.action], observation.source);
        break;
      case "approval_needed":
        this.line(`${this.#paint("yellow", "? Approval needed.")} ${safeLine(observation.approval.reason)}`);
        this.line(describeApproval(observation.approval));
        break;
      case "action_started":
        this.#showTitle(observation.action_id);
        break;
      case "action_finished":
        this.#live.leave();
        this.#showTitle(observation.action_id);
        if (!observation.result.ok) this.#showFailure(observation.action_id, observation.result);
        break;
      case "stop_rejected":
        this.line(this.#paint("yellow", `↺ ${this.#fit(firstLine(observation.feedback))}`));
        break;
      case "compacted": {
        const { before, after } = observation.compaction;
        this.line(
          this.#paint("dim", `Compacted from about ${formatCount(before)} tokens to ${formatCount(after)}.`),
        );
        break;
      }
      case "notice":
        this.line(safeText(observation.text));
        break;
      case "run_ended":
        this.#endLine();
        break;
    }
  }

  /** `text` is ours, or already made safe. */
  line(text: string): void {
    this.#endLine();
    this.#write(`${text}\n`);
  }

  #showTitle(actionId: string): void {
    const call = this.#calls.get(actionId);
    if (call === undefined || call.shown) return;
    call.shown = true;
    this.line(`${this.#paint("cyan", "▸")} ${this.#fit(call.title)}`);
  }

  /** A log has had no live output, and nothing else would tell its reader why a check failed. */
  #showFailure(actionId: string, result: ToolResult): void {
    if (!this.#live.isShown && this.#calls.get(actionId)?.isCheck && result.details?.kind === "command") {
      const lines = result.content.split("\n").filter((line) => line.trim() !== "");
      for (const line of lines.slice(0, -1).slice(-LOGGED_CHECK_LINES)) this.line(`  │ ${this.#fit(line)}`);
    }
    this.line(this.#paint("red", `  ✗ ${this.#fit(gistOf(result))}`));
  }

  #fit(text: string): string {
    return safeLine(text, Math.max(20, (this.#stream.columns || DEFAULT_COLUMNS) - 4));
  }

  #endLine(): void {
    if (this.#inMidLine) this.#write("\n");
  }

  #write(text: string): void {
    if (text === "") return;
    this.#live.leave();
    this.#stream.write(text);
    this.#inMidLine = !text.endsWith("\n");
  }
}
