import type { Command } from "commander";

export interface CommandEntry {
  summary: string;
  /** It describes the other commands, so they are loaded too. */
  needsAll?: true;
  /** The command's file. Its `define` adds the arguments, the flags and the action. */
  load(): Promise<{ define(command: Command): void }>;
  /** Those that bring large libraries with them, and so are loaded only when they are asked for. */
  subcommands?: Record<string, CommandEntry>;
}

export const COMMANDS: Record<string, CommandEntry> = {
  chat: { summary: "Chat in this folder; the default", load: () => import("./chat.ts") },
  run: { summary: "Do one task, to a verified end", load: () => import("./run.ts") },
  resume: { summary: "Go on with a run that is blocked or was stopped", load: () => import("./resume.ts") },
  undo: { summary: "Take back what a run changed", load: () => import("./undo.ts") },
  runs: { summary: "List the runs on this machine", load: () => import("./runs.ts") },
  review: { summary: "Review a change, with an exit code for CI", load: () => import("./review.ts") },
  scribe: {
    summary: "Write a guide to a codebase, with its claims checked",
    load: () => import("./scribe.ts"),
  },
  risk: { summary: "Rank files by how likely they are to need a fix", load: () => import("./risk.ts") },
  improve: {
    summary: "Plan, verify and review small changes, onto branches",
    load: () => import("./improve.ts"),
  },
  eval: { summary: "Score models on tasks with hidden probes", load: () => import("./eval.ts") },
  listen: { summary: "Take tasks from a chat, such as Telegram", load: () => import("./listen.ts") },
  demo: { summary: "Watch a whole run on a copy of a sample project", load: () => import("./demo.ts") },
  providers: { summary: "List, add and remove model providers", load: () => import("./providers.ts") },
  models: {
    summary: "List, add, alias, test and download models",
    load: () => import("./models.ts"),
    subcommands: {
      pull: { summary: "Get a GGUF and serve it on this machine", load: () => import("./models/pull.ts") },
      test: { summary: "Try a chat, a stream and a tool call", load: () => import("./models/test.ts") },
    },
  },
  tokens: { summary: "List, make, change and revoke tokens", load: () => import("./tokens.ts") },
  approvals: { summary: "See and decide the calls that wait", load: () => import("./approvals.ts") },
  policies: { summary: "List, save and try the rules that judge calls", load: () => import("./policies.ts") },
  ledger: { summary: "Show, export, verify and prune the record", load: () => import("./ledger.ts") },
  usage: { summary: "Show spend by model, token, day or run", load: () => import("./usage.ts") },
  capabilities: { summary: "List, add, import and disable tools", load: () => import("./capabilities.ts") },
  channels: { summary: "Add a Telegram bot, and pair people", load: () => import("./channels.ts") },
  webhooks: { summary: "List, add and remove URLs for events", load: () => import("./webhooks.ts") },
  console: { summary: "Open the web console, signed in", load: () => import("./console.ts") },
  serve: { summary: "Run the gateway in the foreground, on loopback", load: () => import("./serve.ts") },
  env: { summary: "Print the URL and token that another client needs", load: () => import("./env.ts") },
  connect: { summary: "Put pi or opencode behind the gate", load: () => import("./connect.ts") },
  deploy: { summary: "Put the gateway on Cloudflare, or upgrade it", load: () => import("./deploy.ts") },
  login: { summary: "Use a deployed gateway from now on", load: () => import("./login.ts") },
  logout: { summary: "Go back to the embedded gateway", load: () => import("./logout.ts") },
  gateway: { summary: "Look at or stop the embedded gateway", load: () => import("./gateway.ts") },
  config: { summary: "Show each setting and where it came from", load: () => import("./config.ts") },
  doctor: { summary: "Check what a run needs, and say how to fix it", load: () => import("./doctor.ts") },
  completion: {
    summary: "Print completions for bash, zsh or fish",
    needsAll: true,
    load: () => import("./completion.ts"),
  },
};
