import { C_COMMENTS, captures, type Ecosystem, fromSummaries, linesMatching } from "./ecosystem.ts";

export const cargo: Ecosystem = {
  // It would stop at the first target that fails, and an old failure would hide the rest.
  detect: (project) => (project.has("Cargo.toml") ? "cargo test --no-fail-fast" : undefined),

  readers: [
    (output) =>
      fromSummaries(
        captures(output, /^test result: \w+\. (.*)$/gm),
        captures(output, /^test (.*?)(?: \(line \d+\))? \.\.\. FAILED$/gm),
      ),
  ],

  passes: [/^test (?:\w+::)*(\w+) \.\.\. ok$/gm],

  settings: [
    {
      path: /(?:^|\/)Cargo\.toml$/,
      part: linesMatching(/^\s*(?:(?:test|doctest|harness|autotests)\s*=\s*false|default-members)/),
    },
    { path: /(?:^|\/)\.cargo\/config(?:\.toml)?$/ },
  ],

  syntax: {
    files: /\.rs$/,
    declaration: /#\[(?:\w+::)*(?:test|rstest)\b[^\]]*\][^{;]*?\bfn (?<name>\w+)/g,
    skip: /#\[(?:ignore|cfg)/g,
    groupSkip:
      /#\[cfg\((?:all\(test\b[^\]]{0,200}\](?:\s*#\[[^\]]{0,200}\]){0,5}\s*(?:pub\S* )?mod\b|not\(test\)\)\]\s*mod|(?!test\)).{0,200}\]\s*mod tests?\b)/g,
    wideSkip: /#!?\[cfg\((?:any\(\)|false)|#!\[cfg\(all\(test\b|\bif false\b/g,
    comments: C_COMMENTS,
    inlineFrom: "#[cfg(test)]",
  },
};
