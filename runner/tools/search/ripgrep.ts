import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "../../loop/tool.ts";
import { shorten } from "../clip.ts";

export interface Query {
  /** With none, files are listed. */
  pattern: string | undefined;
  glob: string | undefined;
  /** An absolute path. */
  target: string;
  signal: AbortSignal;
}

export interface Hit {
  file: string;
  /** The line's number, a colon and its text. */
  match?: string;
}

const TIMEOUT_S = 30;
const NARROW = "Narrow it with path, glob or pattern.";

/** Reports hits in order of path until it has had enough. Returns a note if they are not all there is. */
export async function ripgrep(
  query: Query,
  onHit: (hit: Hit) => "more" | "enough",
): Promise<string | undefined> {
  const [{ rgPath }, { execa }] = await Promise.all([import("@vscode/ripgrep"), import("execa")]);
  const subprocess = execa(rgPath, argumentsFor(query), {
    cwd: "/",
    extendEnv: false,
    stdin: "ignore",
    buffer: { stdout: false },
    cancelSignal: query.signal,
    timeout: TIMEOUT_S * 1000,
    reject: false,
  });
  // A path ends in NUL, since it may hold a newline.
  const record = query.pattern ? /([^\0]*)\0([^\n]*)\n/gy : /([^\0]*)\0/gy;
  let pending = "";
  for await (const chunk of subprocess.stdout.setEncoding("utf8")) {
    pending += chunk;
    for (const [whole, path = "", match] of pending.matchAll(record)) {
      pending = pending.slice(whole.length);
      // A remark about a binary file has no NUL, so it arrives in front of the next path.
      const file = path.slice(path.lastIndexOf(`\n${query.target}`) + 1);
      if (onHit({ file, match: match?.replace(/\r$/, "") }) === "more") continue;
      subprocess.kill();
      return `There are more. ${NARROW}`;
    }
  }

  const result = await subprocess;
  if (result.isCanceled) throw new ToolError("The run was interrupted during the search.");
  if (result.timedOut) return `The search was stopped after ${TIMEOUT_S} s. ${NARROW}`;
  if (result.exitCode === undefined) throw result;
  const complaint = shorten(result.stderr, 1000);
  if (result.exitCode === 2 && !complaint.startsWith("rg: /")) {
    throw new ToolError(
      `${complaint}\nFix the pattern or glob. Put a backslash before any of ()[]{}*+?.| that is meant literally.`,
    );
  }
  if (result.exitCode === 2) return `Some files could not be searched: ${complaint}`;
  return pending.includes("binary file matches") ? "The file is binary, and it matches." : undefined;
}

/** The model's words are joined to their flags or follow `--`, so none can be taken for a flag. */
function argumentsFor({ pattern, glob, target }: Query): string[] {
  return [
    ...["--no-config", "--no-ignore-global", "--hidden", "--sort=path", "--null"],
    // Inside a repository this would also bring in the ignore files above it.
    ...(isInRepository(target) ? [] : ["--no-require-git"]),
    ...(glob ? globArguments(glob) : []),
    ...["--iglob=!.git", "--glob=!node_modules"],
    ...(pattern ? matchArguments(pattern) : ["--files"]),
    ...["--", target],
  ];
}

function matchArguments(pattern: string): string[] {
  return [
    ...["--with-filename", "--line-number", "--no-heading", "--crlf", "--engine=auto"],
    ...["--max-columns=300", "--max-columns-preview", "--max-filesize=64M"],
    `--regexp=${pattern}`,
  ];
}

function globArguments(glob: string): string[] {
  const [, not = "", rest = ""] = /^(!?)(?:\.?\/|\*\*\/)*(.*)$/s.exec(glob) ?? [];
  // A file type, unlike a glob, does not bring back what .gitignore leaves out. It matches names only.
  if (!not && /^[^/:]+$/.test(rest)) return [`--type-add=wanted:${rest}`, "--type=wanted"];
  return [`--glob=${not}**/${rest}`];
}

function isInRepository(path: string): boolean {
  return existsSync(join(path, ".git")) || (path !== dirname(path) && isInRepository(dirname(path)));
}
