import * as z from "zod";
import { assessBrowsing } from "./browsing.ts";
import type { Facts } from "./facts.ts";
import { assessFile } from "./files.ts";
import type { Part } from "./finding.ts";
import { allow, ask, harmless } from "./finding.ts";
import type { Intent } from "./intent.ts";
import { locate } from "./paths.ts";
import { assessShell } from "./shell/assess.ts";

/** The standard policy's table, which every policy starts from: the parts of a call, and a finding on each. */
export function assess(intent: Intent, facts: Facts): Part[] {
  switch (intent.kind) {
    case "internal":
      return [{ finding: harmless("internal", "It touches nothing outside the run.") }];
    case "files":
      return intent.paths.map((path) => {
        const file = { access: intent.access, place: locate(path, facts.workspace) };
        return { finding: assessFile(file.access, file.place, facts), file };
      });
    case "shell":
      // A client whose tool takes no working folder passes over the argument, and starts in the workspace.
      return [...new Set([intent.cwd, undefined])].flatMap((cwd) => assessShell({ ...intent, cwd }, facts));
    case "service": {
      const { origin, changes } = intent;
      const finding = changes
        ? ask("service.change", `It changes something at ${origin}.`)
        : allow("service.read", `It only reads from ${origin}.`);
      return [{ origin, finding }];
    }
    case "web": {
      const origin = z.url().safeParse(intent.url).success ? new URL(intent.url).origin : "null";
      return origin === "null"
        ? [{ finding: ask("web.origin", "It opens something that is no web address.") }]
        : [{ origin, finding: ask("web.origin", `It contacts ${origin}.`) }];
    }
    case "browser":
      return assessBrowsing(intent.urls, facts);
    case "mcp": {
      const { url, variables } = intent;
      const reason = [
        url === undefined ? "It starts an MCP server." : `It contacts the MCP server at ${url}.`,
        ...(variables.length > 0 ? [`The server gets the value of your ${variables.join(", ")}.`] : []),
      ].join(" ");
      // With no origin, a grant covers these very headers and variables, and no others.
      return [{ finding: ask("mcp.connect", reason) }];
    }
    case "opaque":
      return [{ finding: ask("tool.unknown", "The gateway does not know what this tool does.") }];
  }
}
