import type { Finding } from "../finding.ts";
import type { Folders } from "./folders.ts";
import type { PathRole } from "./programs/program.ts";
import type { Arg } from "./words.ts";

/** One thing that a line would do. The walk lists them, and `assess.ts` says what the policy makes of each. */
export type Effect =
  | CommandEffect
  | PathEffect
  | VariableEffect
  /** A variable that names a folder may give way to other text, as in `${TMPDIR:-db}`. */
  | { kind: "fallback"; name: string }
  /** Something other than a command that may change or hide what runs. */
  | { kind: "indirection"; reason: string }
  | { kind: "danger"; finding: Finding };

interface CommandEffect {
  kind: "command";
  argv: Arg[];
  /** Something is piped or redirected into it. */
  fed: boolean;
  readOnly: boolean;
  /** It may change the shell in ways that the line does not show, as `source` does. */
  changesShell: boolean;
  danger: Finding | undefined;
}

export interface PathEffect {
  kind: "path";
  role: PathRole;
  arg: Arg;
  folders: Folders;
  /** It could be anywhere, whatever `arg` and `folders` say. */
  isAdrift?: boolean;
}

export interface VariableEffect {
  kind: "variable";
  name: string;
  value?: string;
  /** Programs see it, not only the shell. */
  exported: boolean;
}

export const LIMITS = {
  characters: 200_000,
  /** Of syntax nodes and wrappers. A subshell or a substitution is about four deep. */
  depth: 100,
  steps: 50_000,
  /** Characters that the parser may have to scan, over all the texts that it is given. */
  scanned: 5_000_000,
};

/** Scanning this much text costs about as much as visiting a node. */
const CHARACTERS_PER_STEP = 50;

/** The parser follows substitutions no deeper. */
const MAX_PARSER_NESTING = 256;

/** For each heredoc, the parser looks through those that are still open. */
const MAX_HEREDOC_MARKS = 5000;

/** What a walk has found so far, and what it has cost. */
export class Trace {
  readonly effects: Effect[] = [];
  /** Text that runs later than it stands, such as a function's body. Each walks it again from other folders. */
  readonly deferred: ((folders: Folders) => void)[] = [];
  steps = 0;
  #scanned = 0;
  /** How many programs that fetch from the network it has passed. */
  downloads = 0;
  /** Why some of the line went unread. */
  gap: "syntax" | "size" | undefined;

  /** Pays for some work before it is done. What cannot be paid for is skipped, and leaves a gap. */
  afford({ depth = 0, steps = 1, characters = 0 }): boolean {
    const total = this.steps + steps + Math.floor(characters / CHARACTERS_PER_STEP);
    const affordable = depth <= LIMITS.depth && total <= LIMITS.steps;
    if (affordable) this.steps = total;
    else this.gap = "size";
    return affordable;
  }

  /** The start of a text that the parser can be paid to read. It scans the rest again for each `$(` that is left open. */
  readable(text: string): string {
    const passes = text.split(/[$<>]\(|\$\{[\s|]/, MAX_PARSER_NESTING).length;
    const length = Math.min(
      text.split("<<", MAX_HEREDOC_MARKS).join("<<").length,
      LIMITS.characters,
      Math.floor((LIMITS.scanned - this.#scanned) / passes),
    );
    this.#scanned += length * passes;
    if (length < text.length) this.gap = "size";
    return text.slice(0, length);
  }

  /** Adds a path, which is then placed from each folder that the shell may be in. */
  touch(role: PathRole, arg: Arg, folders: Folders): void {
    const characters = folders.reduce((sum, folder) => sum + folder.length + arg.text.length, 0);
    if (this.afford({ steps: folders.length, characters }))
      this.effects.push({ kind: "path", role, arg, folders });
  }
}
