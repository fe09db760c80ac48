import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bash } from "../../../shared/capabilities.ts";
import { Halt } from "../../agent/halt.ts";
import { withDeadline } from "../../config/stop-signals.ts";
import { act } from "../../loop/perform.ts";
import { shorten } from "../../tools/clip.ts";
import { importCommands, importLine, type NewCommit } from "../../workspace/git/fast-import.ts";
import { runCommands, type Site } from "./site.ts";

const SECONDS = 120;

/** The only write to the user's repository: one commit, through the gate and the sandbox. Gives its id. */
export async function land(site: Site, commit: NewCommit): Promise<string> {
  // Not the cycle's signal: work that has passed everything is kept, and a cycle that ran out of time is noted.
  const signal = withDeadline(new AbortController().signal, SECONDS);
  const task = `Commit to ${commit.ref}`;
  const performed = await runCommands({ ...site, signal }, { task }, (agent, scratch) => {
    const file = join(scratch, "commit");
    writeFileSync(file, importCommands(commit), { flag: "wx" });
    return act(agent, { tool: bash.name, arguments: { command: importLine(file) }, source: "user" });
  });
  if (performed.kind === "ran" && performed.result.ok)
    return (await site.repository.git(["rev-parse", "--verify", commit.ref])).trim();

  const why =
    performed.kind === "ran"
      ? performed.result.content
      : performed.kind === "blocked"
        ? performed.ending.reason
        : performed.reason;
  const reason = `${commit.ref} could not be written. ${shorten(why.trim(), 500)}`;
  throw new Halt({ outcome: "incomplete", cause: "no_commit", reason });
}
