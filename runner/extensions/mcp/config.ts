import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { describeIssue } from "../../../shared/issues.ts";
import { field } from "../../../shared/json.ts";
import { readDataFile, refuseEndless } from "../../config/data-file.ts";
import { UsageError } from "../../config/errors.ts";

const Text = z.string().regex(/^[^\0]*$/, "expected text with no NUL");
const Value = z.union([Text, z.number(), z.boolean()]).transform(String);

/** Other agents read the same file, so keys that only they know are passed over. */
const Common = z.object({
  disabled: z.boolean().default(false),
  timeout_s: z.number().positive().max(3600).optional(),
});
const Local = Common.extend({
  command: Text.min(1),
  args: z.array(Value).default([]),
  env: z.record(z.string().regex(/^[a-z_]\w*$/i, "expected a variable's name"), Value).default({}),
  network: z.boolean().optional(),
  unsandboxed: z.boolean().optional(),
});
const Remote = Common.extend({
  url: Text.min(1),
  type: z.string().optional(),
  headers: z.record(z.string(), Value).default({}),
});
const File = z.object({ mcpServers: z.record(z.string(), z.unknown()) });

interface Source {
  name: string;
  file: string;
  /** It came with the repository, so the gate is shown all of it. */
  isProjects: boolean;
}
export type LocalServer = z.infer<typeof Local> & Source;
export type RemoteServer = z.infer<typeof Remote> & Source;
export type ServerConfig = LocalServer | RemoteServer;

/** The user's servers, then the project's. A fault costs only the server, or the file, that it is in. */
export function readServers({ workspace, home }: { workspace: string; home: string }): {
  servers: ServerConfig[];
  problems: string[];
} {
  const found = [...readFile(join(home, "mcp.json"), false), ...readFile(join(workspace, ".mcp.json"), true)];
  const servers = new Map<string, ServerConfig>();
  const problems: string[] = [];
  for (const server of found) {
    if (typeof server === "string") problems.push(server);
    // Rules and grants know a server by its name, so a repository must not take one of the user's.
    else if (!servers.has(server.name)) servers.set(server.name, server);
  }
  return { servers: [...servers.values()].filter(({ disabled }) => !disabled), problems };
}

function readFile(file: string, isProjects: boolean): (ServerConfig | string)[] {
  if (!existsSync(file)) return [];
  try {
    if (isProjects) refuseEndless(file);
    const parsed = File.safeParse(readDataFile(file), { reportInput: true });
    if (!parsed.success) return [`${file}: ${describeIssue(parsed.error).message}`];
    return Object.entries(parsed.data.mcpServers).map(([name, entry]) => {
      const server = (field(entry, "url") === undefined ? Local : Remote).safeParse(entry, {
        reportInput: true,
      });
      if (server.success) return { ...server.data, name, file, isProjects };
      return `${file}, server "${name}": ${describeIssue(server.error).message}`;
    });
  } catch (error) {
    if (error instanceof UsageError) return [error.message];
    throw error;
  }
}
