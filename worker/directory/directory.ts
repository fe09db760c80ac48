import * as z from "zod";
import { BUILT_IN_CAPABILITIES } from "../../shared/capabilities.ts";
import { SEARCH_CAPABILITIES } from "../../shared/capability-search.ts";
import { SCRIBE_CAPABILITIES } from "../../shared/scribe-capabilities.ts";
import type { Capability } from "../../shared/wire/capabilities.ts";
import type { ToolDefinition } from "../../shared/wire/chat.ts";
import type { RequestTemplate } from "../../shared/wire/request-template.ts";
import type { Env } from "../env.ts";
import { BUILT_IN_ALIASES } from "./aliases/built-in.ts";
import { adjusted, entryOf } from "./entries.ts";
import { directoryCache, listRows } from "./store.ts";

/** A capability, with the validator that its JSON Schema stands for. */
export interface DirectoryEntry {
  capability: Capability;
  arguments: z.ZodType;
  /** For one that runs in the Worker. */
  service?: { request: RequestTemplate; revision: string; hasSecret: boolean };
}

export type Directory = ReadonlyMap<string, DirectoryEntry>;

export const BUILT_IN_DIRECTORY: Directory = new Map(
  [...BUILT_IN_CAPABILITIES, ...SEARCH_CAPABILITIES, ...SCRIBE_CAPABILITIES].map(
    ({ arguments: schema, ...described }) => [
      described.name,
      {
        capability: {
          ...described,
          parameters: jsonSchemaOf(schema),
          runs_in: "runner",
          aliases: BUILT_IN_ALIASES[described.name],
          enabled: true,
          built_in: true,
        },
        arguments: schema,
      },
    ],
  ),
);

/** As it was at most a few seconds ago. Disabled capabilities are in it too, so that a call to one is known and denied. */
export function loadDirectory(env: Env): Promise<Directory> {
  return directoryCache.get("", () => readDirectory(env));
}

export async function readDirectory(env: Env): Promise<Directory> {
  const directory = new Map(BUILT_IN_DIRECTORY);
  for (const row of await listRows(env)) {
    const builtIn = BUILT_IN_DIRECTORY.get(row.name);
    if (builtIn) directory.set(row.name, adjusted(builtIn, row));
    else if (row.definition) directory.set(row.name, entryOf(row, row.definition));
  }
  return directory;
}

export function toolDefinition({ name, description, parameters }: Capability): ToolDefinition {
  return { type: "function", function: { name, description, parameters } };
}

/** Without the boilerplate, which would cost tokens in every request. */
function jsonSchemaOf(schema: z.ZodType): Capability["parameters"] {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      delete jsonSchema.minLength;
    },
  });
  return parameters;
}
