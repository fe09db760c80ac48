import { posix } from "node:path";
import picomatch from "picomatch";

/** A project's files, on disk or in a commit. */
export interface Tree {
  files: ReadonlySet<string>;
  read(path: string): string | undefined;
}

/** By the reason that each stands for: true where it is set, and false where it is denied. */
export type Attributes = Map<string, boolean>;

interface Rule {
  matches(path: string): boolean;
  reason: string;
  value: boolean;
}

const REASONS: Record<string, string> = {
  vendored: "vendored",
  generated: "generated",
  documentation: "docs",
};

/** The linguist-* attributes of .gitattributes. As in git, a deeper file and a later line win. */
export function readAttributes({ files, read }: Tree): (path: string) => Attributes {
  const rules = [...files]
    .filter((path) => posix.basename(path) === ".gitattributes")
    .sort((a, b) => a.length - b.length)
    .flatMap((path) =>
      (read(path) ?? "").split("\n").flatMap((line) => parseLine(posix.dirname(path), line)),
    );
  return (path) =>
    new Map(rules.filter(({ matches }) => matches(path)).map(({ reason, value }) => [reason, value]));
}

function parseLine(folder: string, line: string): Rule[] {
  const [, quoted, bare, settings = ""] = /^\s*(?:"([^"]+)"|([^\s#]\S*))(.*)/.exec(line) ?? [];
  const pattern = quoted ?? bare;
  if (!pattern) return [];
  const prefix = folder === "." ? "" : `${folder}/`;
  const glob = pattern.includes("/") ? pattern.replace(/^\/(?=.)/, "") : `**/${pattern}`;
  return [...settings.matchAll(/\s([-!]?)linguist-(\w+)(=false)?/g)].flatMap(
    ([, minus, name = "", isFalse]) => {
      const reason = Object.hasOwn(REASONS, name) && REASONS[name];
      if (!reason) return [];
      const isMatch = picomatch(glob, { dot: true, nobrace: true, noextglob: true, nonegate: true });
      const matches = (path: string): boolean =>
        path.startsWith(prefix) && isMatch(path.slice(prefix.length));
      return { matches, reason, value: !minus && !isFalse };
    },
  );
}
