import { bash } from "../../../shared/capabilities.ts";
import type { ToolResult } from "../../journal/tool-result.ts";
import { defineTool, type Tool, type ToolContext, ToolError } from "../../loop/tool.ts";
import type { Shell } from "../../workspace/shell.ts";
import { checkCommandKeepsSecrets } from "../masks.ts";
import type { BackgroundCommands } from "./background.ts";
import { describeFailure } from "./exit.ts";
import { OutputCapture } from "./output-capture.ts";
import { withPipelineCheck } from "./pipeline-check.ts";
import { sandboxAdvice } from "./sandbox-advice.ts";

export interface BashOptions {
  shell: Shell;
  /** Where output that is too long for a result is kept. Made when first needed. */
  outputFolder: string;
  background: BackgroundCommands;
}

export const NO_OUTPUT = "(no output)";

const DEFAULT_TIMEOUT_S = 120;

/** Linux takes 128 KiB in one argument. */
const MOST_COMMAND_BYTES = 120_000;

export function bashTool(options: BashOptions): Tool {
  const { shell, background } = options;
  return defineTool(bash, async ({ command, timeout_s = DEFAULT_TIMEOUT_S, ...args }, context) => {
    checkCommand(command);
    checkCommandKeepsSecrets(command, context.workspace);
    if (context.signal.aborted) throw new ToolError("The run was interrupted, so the command did not start.");

    const result = args.background
      ? await background.start(command, context)
      : await runToEnd({ command, timeout_s }, options, context);
    const advice = shell.sandboxed && !result.ok ? sandboxAdvice(result.content, context.lifts) : undefined;
    const notes = [...(advice ? [advice] : []), ...(await background.news())];
    return { ...result, content: [result.content, ...notes.map((note) => `[${note}]`)].join("\n") };
  });
}

async function runToEnd(
  { command, timeout_s }: { command: string; timeout_s: number },
  { shell, outputFolder }: BashOptions,
  context: ToolContext,
): Promise<ToolResult> {
  const output = new OutputCapture(outputFolder, context.onOutput);
  const timeout = AbortSignal.timeout(Math.ceil(timeout_s * 1000));
  const started = performance.now();
  const exit = await shell.run(withPipelineCheck(command), {
    lifts: context.lifts,
    signal: AbortSignal.any([context.signal, timeout]),
    onOutput: (chunk) => output.add(chunk),
  });

  // A command that was stopped has not passed, even if it caught the signal and exited 0.
  const failure = exit.stopped ? describeStop(timeout.aborted, timeout_s) : describeFailure(exit);
  return {
    ok: failure === undefined,
    content: [output.finish() || NO_OUTPUT, ...(failure ? [`[${failure}]`] : [])].join("\n"),
    details: {
      kind: "command",
      exit_code: exit.stopped ? null : exit.code,
      duration_ms: Math.round(performance.now() - started),
      output_path: output.path,
    },
  };
}

function checkCommand(command: string): void {
  if (command.includes("\0")) throw new ToolError("A command cannot hold a NUL character. Use printf '\\0'.");
  if (Buffer.byteLength(command) > MOST_COMMAND_BYTES) {
    throw new ToolError(
      `The command is too long to start: it is over ${MOST_COMMAND_BYTES} bytes. Put its text in a file with write_file, and run that.`,
    );
  }
}

function describeStop(timedOut: boolean, seconds: number): string {
  return timedOut
    ? `Timed out after ${seconds} s and was killed. Raise timeout_s, or set background if it is a server.`
    : "Killed, because the run was interrupted.";
}
