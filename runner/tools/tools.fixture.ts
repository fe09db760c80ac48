import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { MAX_RESULT_BYTES, type ToolResult } from "../journal/tool-result.ts";
import { type Tool, type ToolContext, ToolError } from "../loop/tool.ts";
import { type Files, scratchFolder } from "../workspace/scratch.fixture.ts";
import { hostShell } from "../workspace/shell.ts";
import { BackgroundCommands } from "./bash/background.ts";
import { builtInTools } from "./index.ts";

export interface ToolBench {
  workspace: string;
  call(name: string, args: object, context?: Partial<ToolContext>): Promise<ToolResult>;
  bytes(path: string): Buffer;
}

/** The real tools in a scratch workspace, called as the loop calls them. Every result's size is checked. */
export function toolsIn(files: Files = {}): ToolBench {
  const workspace = scratchFolder(files);
  const shell = hostShell({ workspace });
  const outputFolder = scratchFolder();
  const background = new BackgroundCommands(shell, outputFolder);
  onTestFinished(() => background.close());
  return benchOf(workspace, builtInTools({ shell, outputFolder, background }));
}

export function benchOf(workspace: string, tools: Tool[]): ToolBench {
  const seenFiles = new Map<string, string>();
  const usual: ToolContext = {
    workspace,
    seenFiles,
    linesRead: [],
    lifts: "nothing",
    signal: new AbortController().signal,
    onOutput: () => undefined,
    ask: () => Promise.reject(new Error("There is no gate in this test.")),
  };
  return {
    workspace,
    bytes: (path) => readFileSync(join(workspace, path)),
    async call(name, args, context) {
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) throw new Error(`There is no tool ${name}.`);
      const result = await tool.run(args, { ...usual, ...context }).catch(asResult);
      if (result.details && "sha256" in result.details)
        seenFiles.set(result.details.path, result.details.sha256);
      expect(Buffer.byteLength(result.content)).toBeLessThan(MAX_RESULT_BYTES);
      return result;
    },
  };
}

export function refusal(text: string): object {
  return { ok: false, content: expect.stringContaining(text) };
}

function asResult(error: unknown): ToolResult {
  if (error instanceof ToolError) return { ok: false, content: error.message };
  throw error;
}
