import { useCapability } from "../../shared/capability-search.ts";
import { type JsonObject, MAX_JSON_DEPTH, scanJson } from "../../shared/json.ts";
import { CONNECT_MCP, McpConnection } from "../../shared/mcp.ts";
import type { Capability } from "../../shared/wire/capabilities.ts";
import type { ResolvedCall } from "../gate/intent.ts";
import { clientCommand, clientFiles, clientSearch } from "./aliases/client-intent.ts";
import { resolveClientTool } from "./aliases/client-tools.ts";
import { aliasOf, respell } from "./aliases/spelling.ts";
import { ArgumentsError, checked, coerceFields, parseArguments } from "./arguments.ts";
import type { Directory, DirectoryEntry } from "./directory.ts";
import { intentOf } from "./intent.ts";

/**
 * Works out what a call would do from its tool's name and its arguments, as a model wrote them.
 * `runTools` are the tools that a run declared. Such a run gets calls in the directory's spelling, which is the only
 * one it knows. Any other client gets them in its own.
 */
export function resolveCall(
  directory: Directory,
  tool: string,
  written: string,
  runTools: readonly string[] | null = null,
): ResolvedCall & { tool: string } {
  const entry =
    directory.get(tool) ?? (runTools?.includes(tool) ? undefined : findByAlias(directory, tool, runTools));
  const args = parseArguments(written);
  const unknown: ResolvedCall & { tool: string } = {
    tool,
    capability: entry?.capability.name ?? null,
    arguments: args ?? { unparsed: written },
    intent: { kind: "opaque" },
  };
  const unusable = entry && whyUnusable(entry.capability);
  if (unusable) return { ...unknown, problem: unusable };
  try {
    if (args === undefined) throw new ArgumentsError(whyUnread(written));
    const server = tool === CONNECT_MCP ? McpConnection.safeParse(args).data : undefined;
    if (server) return { ...unknown, intent: { kind: "mcp", url: server.url, variables: server.variables } };
    if (entry === undefined) return { ...unknown, ...(runTools === null && resolveClientTool(tool, args)) };
    if (entry.service) {
      // Whoever asks, it is the Worker that reads these arguments, so they are checked in full.
      const ours = forRun(entry, tool, args);
      const order = { capability: ours.tool, revision: entry.service.revision, arguments: ours.arguments };
      const keepsSpelling = runTools === null && tool !== ours.tool;
      return { ...unknown, ...(keepsSpelling ? { intent: ours.intent } : ours), order };
    }
    return { ...unknown, ...(runTools === null ? forClient : forRun)(entry, tool, args) };
  } catch (error) {
    if (!(error instanceof ArgumentsError)) throw error;
    return { ...unknown, problem: `The arguments are wrong. ${error.message}` };
  }
}

type Reading = Pick<ResolvedCall, "arguments" | "intent"> & { tool: string };

function findByAlias(
  directory: Directory,
  tool: string,
  among: readonly string[] | null,
): DirectoryEntry | undefined {
  return [...directory.values()].find(
    ({ capability }) => (among?.includes(capability.name) ?? true) && aliasOf(capability, tool),
  );
}

function forRun({ capability, arguments: schema }: DirectoryEntry, tool: string, args: JsonObject): Reading {
  const ours = coerceFields(respell(args, aliasOf(capability, tool)), capability.parameters);
  checked(schema, ours);
  // Passing over it would run the command somewhere that the model did not mean.
  if (capability.effect === "execute" && ours.cwd && ours.cwd !== ".")
    throw new ArgumentsError("Commands start in the workspace. Use cd to run one elsewhere.");
  return { tool: capability.name, arguments: ours, intent: intentOf(capability, ours) };
}

function forClient(
  { capability, arguments: schema }: DirectoryEntry,
  tool: string,
  args: JsonObject,
): Reading {
  // Other agents have a `skill` or an `ask_user` of their own, with other arguments.
  const isOurName = tool === capability.name && !(capability.built_in && capability.effect === "internal");
  const theirs = isOurName ? coerceFields(args, capability.parameters) : args;
  const alias = aliasOf(capability, tool);
  const ours = respell(theirs, alias);
  if (isOurName) checked(schema, ours);

  const intent = intentOf(capability, ours);
  const reading = { tool, arguments: theirs, intent };
  if (intent.kind === "shell") return { ...reading, intent: { ...intent, ...clientCommand(ours) } };
  if (intent.kind !== "files" || tool === "search") return reading;
  const paths = capability.name === "search" ? clientSearch(ours) : clientFiles(ours, alias);
  return { ...reading, intent: { ...intent, paths } };
}

function whyUnread(written: string): string {
  const isDeep = scanJson(written).depth > MAX_JSON_DEPTH;
  return isDeep ? `They are nested more than ${MAX_JSON_DEPTH} levels deep.` : "They are not a JSON object.";
}

function whyUnusable({ name, enabled }: Capability): string | undefined {
  if (!enabled) return `An admin has disabled ${name}.`;
  // One that names a capability was unwrapped before it came here.
  return name === useCapability.name
    ? 'Give it a "name" that find_capability found, and an object of "arguments".'
    : undefined;
}
