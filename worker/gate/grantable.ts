import { hashJson } from "../../shared/hash.ts";
import type { Lift } from "../../shared/wire/actions.ts";
import type { Grantable } from "../../shared/wire/approvals.ts";
import type { Facts } from "./facts.ts";
import type { Part } from "./finding.ts";
import type { ResolvedCall } from "./intent.ts";

const LIFT_WORDS: Record<Lift, string> = {
  nothing: ", in the sandbox",
  network: ", with the network",
  sandbox: ", outside the sandbox",
};

const MAX_SHOWN_CHARACTERS = 500;

interface Occasion {
  /** The capability, or the tool's own name where there is none. */
  name: string;
  call: ResolvedCall;
  lift: Lift;
  facts: Facts;
}

type Subject = [key: unknown, words: string];

/** The narrow thing that an approver can allow for good: one command, one file, one origin, or else this very call. */
export function grantablesIn(occasion: Occasion): (part: Part) => Grantable {
  // Hashed once, since a long line can have thousands of parts that come to this.
  let whole: Grantable | undefined;
  return (part) => {
    const narrow = narrowSubject(part, occasion);
    if (narrow) return toGrantable(narrow, occasion);
    whole ??= toGrantable(wholeCall(occasion), occasion);
    return whole;
  };
}

function narrowSubject({ command, file, origin }: Part, { name, call }: Occasion): Subject | undefined {
  if (call.intent.kind === "shell") {
    // A path is never granted apart from its command: `cat ../a` must not buy `curl -T ../a`.
    return command?.selfContained ? [command.argv, `run ${command.argv.map(quoted).join(" ")}`] : undefined;
  }
  if (file) return [file.place.path, `${name} ${file.place.path}`];
  return call.intent.kind !== "service" && origin ? [origin, `${name} at ${origin}`] : undefined;
}

function wholeCall({ name, call: { intent, arguments: args } }: Occasion): Subject {
  return intent.kind === "shell"
    ? [intent, `run exactly this line: ${intent.command}`]
    : [args, `${name} with exactly ${JSON.stringify(args)}`];
}

function toGrantable([key, words]: Subject, { name, call, lift, facts }: Occasion): Grantable {
  const { sandboxed, copy_of: workspace = facts.workspace } = facts;
  const shown = words.length > MAX_SHOWN_CHARACTERS ? `${words.slice(0, MAX_SHOWN_CHARACTERS)}…` : words;
  // A yes to a command in the sandbox is no yes to it in a run that has none.
  const bounds = sandboxed && call.intent.kind === "shell" ? lift : null;
  return {
    subject: hashJson([name, workspace, bounds, key]),
    covers: `${shown}${bounds ? LIFT_WORDS[bounds] : ""}${workspace ? ` (in ${workspace})` : ""}`,
  };
}

function quoted(word: string | null): string | null {
  return /^[\w@%+=:,./-]+$/.test(word ?? "") ? word : JSON.stringify(word);
}
