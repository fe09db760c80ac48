import { join } from "node:path";
import { readProjectFile, readUserFile } from "./config-file.ts";
import { type Flat, nest } from "./keys.ts";
import { CEILINGS, Config, VARIABLES } from "./schema.ts";

export const PROJECT_CONFIG = ".gatehouse/config.toml";

interface Source {
  layer: "flag" | "environment" | "project" | "user" | "default";
  /** The file's path, or the variable's name. */
  where?: string;
}

/** What one source sets, by dotted key. */
interface Layer extends Source {
  values: Flat;
}

export interface LoadedConfig {
  values: Config;
  /** Strongest first. For a setting that adds up, where the user's entries and the project's both count. */
  layers: Layer[];
  sourceOf(key: string): Source;
  /** What the project's file tried to set and may not, as sentences for the user. */
  ignored: string[];
}

interface Places {
  /** The state folder. */
  home: string;
  /** Left out, no project's file is read. */
  workspace?: string;
  /** By dotted key. One that is undefined was not given. */
  flags?: Flat;
  env?: NodeJS.ProcessEnv;
}

/** Flags, then the environment, then the project's file, then the user's. It throws a UsageError for a bad file. */
export function loadConfig({ home, workspace, flags = {}, env = process.env }: Places): LoadedConfig {
  const [userPath, projectPath] = [userConfigPath(home), workspace && join(workspace, PROJECT_CONFIG)];
  const user = readUserFile(userPath);
  const project = projectPath ? readProjectFile(projectPath) : { values: {}, refused: [] };
  const raised = CEILINGS.filter((key) => Number(project.values[key]) > Number(user[key]));
  const layers: Layer[] = [
    { layer: "flag", values: kept(flags) },
    ...Object.entries(VARIABLES).map(
      ([key, where]): Layer => ({
        layer: "environment",
        where,
        values: kept({ [key]: env[where] || undefined }),
      }),
    ),
    { layer: "project", where: projectPath, values: kept(project.values, raised) },
    { layer: "user", where: userPath, values: user },
  ];
  return {
    values: Config.parse(nest(Object.assign({}, ...layers.map(({ values }) => values).reverse()))),
    layers,
    sourceOf(key) {
      const found = layers.find(({ values }) => key in values);
      return found ? { layer: found.layer, where: found.where } : { layer: "default" };
    },
    ignored: [
      ...project.refused.map(
        (key) => `"${key}" in ${PROJECT_CONFIG} is ignored: a repository cannot set it.`,
      ),
      ...raised.map(
        (key) => `"${key}" in ${PROJECT_CONFIG} is ignored: a repository cannot raise your limit.`,
      ),
    ],
  };
}

/** It lives in the state folder, where neither a repository nor an agent can write. */
export function userConfigPath(home: string): string {
  return join(home, "config.toml");
}

function kept(values: Flat, dropped: string[] = []): Flat {
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => value !== undefined && !dropped.includes(key)),
  );
}
