import { countOf } from "../../../../shared/figures.ts";
import { readServers } from "../../../extensions/mcp/config.ts";
import { McpServers } from "../../../extensions/mcp/mcp.ts";
import type { Server } from "../../../extensions/mcp/server.ts";
import type { SlashCommand } from "./command.ts";

const NONE =
  'There are no MCP servers. Put them under "mcpServers" in .mcp.json, or in mcp.json in the state folder.';

export const mcp: SlashCommand = {
  name: "mcp",
  summary: "Show the MCP servers and their tools",
  run(_, { session, screen }) {
    const { servers, problems } = readServers(session.stint);
    const open = session.run?.bench.extensions.find((extension) => extension instanceof McpServers);
    const lines = (open?.servers ?? servers.map((config) => ({ config }))).flatMap(describe);
    screen.say([...problems, ...lines].join("\n") || NONE);
  },
};

function describe({ config, tools, problem }: Pick<Server, "config"> & Partial<Server>): string[] {
  const state = problem ?? (tools ? countOf(tools.length, "tool") : "not started");
  const names = (tools ?? []).map(({ name }) => `  ${name}`);
  return [`${config.name} (${config.isProjects ? "the project's" : "yours"}): ${state}`, ...names];
}
