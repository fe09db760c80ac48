import type { JsonObject } from "../../shared/json.ts";
import type { Capability } from "../../shared/wire/capabilities.ts";
import type { Intent } from "../gate/intent.ts";
import { ArgumentsError } from "./arguments.ts";

/** What a call would do, from its capability's effect and its arguments under the capability's own names. */
export function intentOf(
  { effect, origin }: Capability,
  { path, command, network, unsandboxed, action, url, urls }: JsonObject,
): Intent {
  if (origin !== undefined) return { kind: "service", origin, changes: effect !== "read" };
  switch (effect) {
    case "internal":
      return { kind: "internal" };
    case "read":
    case "write":
      return { kind: "files", access: effect, paths: [typeof path === "string" ? path : "."] };
    case "execute":
      return {
        kind: "shell",
        command: typeof command === "string" ? command : "",
        lift: unsandboxed ? "sandbox" : network ? "network" : "nothing",
      };
    case "browse": {
      // `urls` is no argument of the model's. The runner asks with it about all that a page has requested.
      const named = [url || undefined, urls].flat().filter((each) => typeof each === "string");
      if (action === "open" && named.length === 0) throw new ArgumentsError('open needs a "url".');
      return { kind: "browser", urls: named };
    }
  }
}
