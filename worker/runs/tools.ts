import { findCapability, useCapability } from "../../shared/capability-search.ts";
import type { ToolDefinition } from "../../shared/wire/chat.ts";
import { toolDefinition } from "../directory/directory.ts";
import { couldUse } from "../gate/policies.ts";
import type { Authority } from "../policies/authority.ts";

/** Past either, the Worker's capabilities cost a prompt more than a search for one does. */
const MAX_LISTED = 8;
const MAX_LISTED_CHARACTERS = 3000;

const SEARCH_NAMES = [findCapability.name, useCapability.name];

export interface RunTools {
  /** For the prompt. */
  definitions: ToolDefinition[];
  /** For the gate: those, and the runner's own that the directory lacks. Undefined where the run may use any. */
  names: string[] | undefined;
}

/** The enabled capabilities that the runner implements, and those of the Worker's that the policy could let it use. */
export function toolsOfRun({ directory, policy }: Authority, implemented: string[] | undefined): RunTools {
  const enabled = [...directory.values()]
    .map(({ capability }) => capability)
    .filter(({ enabled }) => enabled);
  const has = (name: string): boolean => implemented?.includes(name) ?? true;
  const search = enabled.filter(({ name }) => SEARCH_NAMES.includes(name));
  const own = enabled.filter(
    ({ name, runs_in }) => runs_in === "runner" && has(name) && !SEARCH_NAMES.includes(name),
  );
  // A runner has nothing to implement for use_capability, which is sent like any other call that runs in the Worker.
  const canSearch = has(findCapability.name) && search.length === SEARCH_NAMES.length;
  const services = enabled.filter(
    (capability) => capability.runs_in === "worker" && couldUse(policy, capability),
  );
  const areMany =
    services.length > MAX_LISTED ||
    JSON.stringify(services.map(toolDefinition)).length > MAX_LISTED_CHARACTERS;
  const offered = [...own, ...(areMany && canSearch ? search : services)];
  return {
    definitions: offered.map(toolDefinition),
    names: implemented && [
      ...offered.map(({ name }) => name),
      ...implemented.filter((name) => !directory.has(name)),
    ],
  };
}
