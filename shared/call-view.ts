import type { JsonObject } from "./json.ts";
import { ACCEPT_WEAKENING } from "./weakening.ts";
import type { Lift } from "./wire/actions.ts";

export const LIFT_WARNINGS: Record<Lift, string | undefined> = {
  nothing: undefined,
  network: "It would have the network. The sandbox's bounds on files stay.",
  sandbox: "It would run OUTSIDE the sandbox, with all of its user's rights.",
};

export const SEPARATE_APPROVER = "Someone other than the agent's owner must approve it.";

/** `>` goes on from the line before. */
type Mark = "$" | ">" | "+" | "-";

/** Every argument of a call is in exactly one of `path`, `lines` and `rest`, whole. None is yet safe to show. */
export interface CallView {
  kind: "command" | "weakening" | "write" | "edit" | "other";
  path?: string;
  lines: { mark: Mark; text: string }[];
  rest: JsonObject;
}

/** For an approver: the arguments that read better as a command or a diff, and those that are left. */
export function viewCall(tool: string, args: JsonObject): CallView {
  if (tool === "bash") {
    const { command, ...rest } = args;
    if (typeof command === "string") return { kind: "command", lines: marked("$", command, ">"), rest };
  }
  if (tool === ACCEPT_WEAKENING) {
    const { weakened, ...rest } = args;
    if (Array.isArray(weakened))
      return { kind: "weakening", lines: weakened.flatMap((what) => marked("-", String(what), ">")), rest };
  }
  const { path, ...others } = args;
  if (typeof path !== "string") return { kind: "other", lines: [], rest: args };
  if (tool === "write_file") {
    const { content, ...rest } = others;
    if (typeof content === "string") return { kind: "write", path, lines: marked("+", content), rest };
  }
  if (tool === "edit_file") {
    const { old_string: before, new_string: after, ...rest } = others;
    if (typeof before === "string" && typeof after === "string")
      return { kind: "edit", path, lines: [...marked("-", before), ...marked("+", after)], rest };
  }
  return { kind: "other", path, lines: [], rest: others };
}

function marked(firstMark: Mark, text: string, laterMark = firstMark): CallView["lines"] {
  if (text === "") return [];
  return text.split("\n").map((line, index) => ({ mark: index === 0 ? firstMark : laterMark, text: line }));
}
