import { isJudge, isShellScript } from "../paths.ts";
import type { Ecosystem } from "./ecosystem.ts";

/** Comments, and the strings in which a `#` starts none. */
const COMMENTS = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\\.|(?<!\S)(#.*)/g;

/** Never detected, but a check is often a script that starts the real tests. */
export const shell: Ecosystem = {
  detect: () => undefined,
  readers: [],
  settings: [],

  syntax: { files: /\.(?:ba)?sh$/, declaration: /(?!)/g, skip: /(?!)/g, comments: COMMENTS },

  scripts: (project, words) =>
    [...words]
      .filter(isJudge)
      .map((path) => ({ path, text: project.text(path) }))
      .filter(({ path, text }) => isShellScript(path, text))
      .map(({ text }) => text.replace(COMMENTS, (whole, comment) => (comment ? "" : whole)))
      .join("\n"),
};
