import type { Command } from "commander";
import { maskSecrets } from "../../../shared/mask.ts";
import { loadConfig, PROJECT_CONFIG, userConfigPath } from "../../config/config.ts";
import { stateFolder } from "../../config/home.ts";
import { flatten, KEYS } from "../../config/keys.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { renderTable } from "../../terminal/table.ts";
import { findWorkspace } from "../find-workspace.ts";
import { asSettings } from "../running/configured.ts";
import { defineFlagsOf, type RunFlags } from "../running/flags.ts";
import { connectionSettings, type Setting } from "./config/connection-settings.ts";

export function define(command: Command): void {
  const settings = [
    "--model",
    "--check",
    "--max-steps",
    "--max-cost",
    "--max-time",
    "--wait",
    "--no-sandbox",
  ];
  defineFlagsOf(command, ["-C", ...settings, "--json"]).action(show);
}

function show(flags: RunFlags): void {
  const home = stateFolder();
  const config = loadConfig({ home, workspace: findWorkspace(flags.C), flags: asSettings(flags) });
  const values = flatten(config.values);
  const settings = [
    ...connectionSettings(home),
    ...KEYS.map((key): Setting => {
      const { layer, where } = config.sourceOf(key);
      return { key, value: masked(values[key]), source: layer, where };
    }),
  ];
  if (flags.json) printJson({ data: settings, next_cursor: null, ignored: config.ignored });
  else {
    print(tableOf(settings));
    tell(`\nYour settings go in ${userConfigPath(home)}, and a project's in ${PROJECT_CONFIG}.`);
  }
  for (const sentence of config.ignored) tell(sentence);
}

/** A check or a hook may have a key in its command line. */
function masked(value: unknown = null): unknown {
  return JSON.parse(
    JSON.stringify(value, (_, part) => (typeof part === "string" ? maskSecrets(part) : part)),
  );
}

function tableOf(settings: Setting[]): string {
  return renderTable(settings, [
    { title: "key", cell: ({ key }) => key },
    {
      title: "value",
      cell: ({ value }) =>
        typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "-"),
    },
    { title: "source", cell: ({ source, where }) => (where ? `${source} (${where})` : source) },
  ]);
}
