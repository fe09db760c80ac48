import { realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { field, isJsonObject, tryParseJson } from "../../../shared/json.ts";
import { messageOf } from "../../config/errors.ts";
import { ifReadable } from "../../workspace/readable.ts";
import type { Project } from "../project.ts";
import { blocksOf, C_COMMENTS, type Ecosystem, linesMatching, type Words } from "./ecosystem.ts";
import { NODE_PASSES, NODE_READERS } from "./node-output.ts";

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

/** A script that runs nothing, such as the one that `npm init` writes, or that never ends. */
const NO_USE = /^(?:(?:echo\b[^;&|]*|exit \d+|true|:) ?(?:&&|;)?)?(?: ?exit \d+)?$|--watch(?:All)?(?!\S)/;

const RUNNERS = ["vitest", "jest", "mocha", "ava", "tap"];
const RUNNERS_PARTS = [
  "jest-cli",
  "jest-circus",
  "expect",
  "@jest/core",
  "@vitest/runner",
  "@vitest/expect",
  "chai",
];

/** A package's scripts find programs in `.bin` first, so one of these put there takes over. */
const SYSTEM_PROGRAMS = ["node", "npm", "npx", "sh", "bash", "env"];

/** npm's settings that only say where packages come from, and how they are saved. */
const NOT_FOR_INSTALLS =
  /^(?!\s*(?:[#;]|\/\/|@[\w-]+:|registry|save|legacy-peer|strict-peer|auto-install|engine|fund|audit))/;

/** What projects call an alias of `test`, or the result of `test.extend`: `dbTest`, `itOnLinux`, `spec`. */
const OWN_NAME = /(?:\w{1,40}(?:Test|It|Spec)|(?:test|it)[A-Z]\w{0,40}|spec|specify|scenario)/.source;
/** A helper may have such a name too. A test is given a title and a function. */
const TAKES_FUNCTION =
  /\(\s*["'`].{0,300}?["'`],\s*(?:\{[^{}]{0,200}\},\s*)?(?:async\b|function\b|(?:\w+|\([^()]{0,200}\))\s*=>)/
    .source;
const MODIFIERS = /(?:\.(?!describe|step)\w+(?:\((?:[^()]|\([^()]*\)){0,5000}\))?){0,3}/.source;
/** Such a name where it declares a test, as `testData.todo` does not. */
const OWN_TEST = `${OWN_NAME}(?=${MODIFIERS}${TAKES_FUNCTION})`;
/** Such a name where a test skips itself, with a reason or with no condition, as `testQuery.skip(10)` does not. */
const OWN_SKIP = String.raw`${OWN_NAME}\.(?:skip|fixme)\((?:\)|true\b|${someArguments(6)},\s*["'\x60])`;

export const node: Ecosystem = {
  detect(project) {
    const manifest = tryParseJson(project.text("package.json"));
    const manager =
      /^"(pnpm|yarn|bun)@/.exec(JSON.stringify(field(manifest, "packageManager") ?? ""))?.[1] ??
      Object.entries(LOCKFILES).find(([lockfile]) => project.has(lockfile))?.[1] ??
      "npm";
    const script = field(field(manifest, "scripts"), "test");
    if (typeof script !== "string") return manager === "bun" ? "bun test" : undefined;
    if (NO_USE.test(script.replace(/\s+/g, " ").trim())) return undefined;
    const command = manager === "bun" ? "bun run test" : `${manager} test`;
    // These watch for changes unless they are told that nobody is there.
    return /\b(?:react-scripts|craco) test/.test(script) ? `CI=true ${command}` : command;
  },

  obstacle(project) {
    if (!project.has("package.json")) return undefined;
    try {
      JSON.parse(project.text("package.json"));
      return undefined;
    } catch (error) {
      return `package.json is not valid JSON, so no check was taken from it (${messageOf(error)}). Correct it, or give a --check.`;
    }
  },

  readers: NODE_READERS,

  passes: NODE_PASSES,

  settings: [
    { path: /(?:^|\/)package\.json$/, part: manifestPart },
    { path: /(?:^|\/)\.npmrc$/, part: linesMatching(NOT_FOR_INSTALLS) },
    {
      path: /(?:^|\/)(?:\.yarnrc(?:\.yml)?|pnpm-workspace\.yaml)$/,
      part: linesMatching(/script-?shell|shell-?emulator|node-?options|yarn-?path/i),
    },
    { path: /(?:^|\/)vite\.config\.\w+$/, part: (text) => blocksOf(text, /\btest["']?\s*:\s*\{/g) },
    { path: /(?:^|\/)(?:vitest|jest|ava|playwright|karma)[.-](?:config|conf|workspace|setup)\.\w+$/ },
    { path: /(?:^|\/)(?:\.mocharc\.\w+|\.taprc|bunfig\.toml|setupTests\.\w+)$/ },
  ],

  syntax: {
    files: /\.[cm]?[jt]sx?$/,
    declaration: new RegExp(
      String.raw`(?<![\w$.])(?:(?:t\.)?[xf]?(?:it|test)|(?<own>${OWN_TEST}))${MODIFIERS}\s*\(\s*(?<quote>["'\x60])(?<name>(?:\\.|(?!\k<quote>)[^\\\n])*)\k<quote>`,
      "g",
    ),
    skip: new RegExp(
      String.raw`\bx(?:it|test)\b|\b(?:it|test|t|this|ctx|context|${OWN_TEST})(?:\.\w+)?\.(?:skip|skipIf|runIf|todo|fails|failing|fixme)\b|\b${OWN_SKIP}`,
      "g",
    ),
    skipOption: /^\s*,\s*\{[^{}]*\b(?:skip|todo|expectFailure)\b(?!\s*:\s*false)/g,
    groupSkip:
      /\bxdescribe\s*\(|\b(?:describe|suite|context)\.(?:skip|skipIf|runIf|todo\b(?!\("[^"\n]*"\)|\('[^'\n]*'\)))\b|\b(?:describe|suite)\(.{0,1000}\{[^{}\n]*\b(?:skip|todo)\s*:/g,
    wideSkip: new RegExp(
      String.raw`\b(?:fdescribe|fit)\s*\(|\b(?:describe|suite|it|test)\.only\b|\b${OWN_NAME}\.only[.(]|\bprocess\.exit\(0?\)|\bif\s*\((?:false|0)\)`,
      "g",
    ),
    comments: C_COMMENTS,
  },

  scripts: (project, words) =>
    scriptsStarted(tryParseJson(project.text("package.json")), words)
      .map(([, script]) => script)
      .join("\n"),

  installed(project, words) {
    const programs = [...new Set([...words, ...RUNNERS, ...SYSTEM_PROGRAMS].map((word) => basename(word)))]
      .filter((name) => /^\w/.test(name))
      .map((name) => `node_modules/.bin/${name}`);
    const packages = [...RUNNERS, ...RUNNERS_PARTS].map((name) => `node_modules/${name}`);
    return [...programs, ...packages, ...programs.flatMap((path) => packageOf(project, path) ?? [])];
  },

  isPlanted(project, path) {
    if (!path.startsWith("node_modules/.bin/")) return false;
    const name = basename(path);
    // pnpm writes a script in place of a link.
    const shimmed = /"\$basedir\/\.\.\/((?:@[\w.-]+\/)?[\w.-]+)\//.exec(project.text(path))?.[1];
    const home = packageOf(project, path) ?? (shimmed && `node_modules/${shimmed}`);
    const bin = home && field(tryParseJson(project.text(`${home}/package.json`)), "bin");
    return SYSTEM_PROGRAMS.includes(name) || !(typeof bin === "string" || field(bin, name));
  },
};

function manifestPart(text: string, words: Words): string {
  const manifest = tryParseJson(text);
  const own = RUNNERS.flatMap((name) => (field(manifest, name) ? [[name, field(manifest, name)]] : []));
  const parts = [...scriptsStarted(manifest, words), ...own];
  return parts.length > 0 ? JSON.stringify(parts) : "";
}

function scriptsStarted(manifest: unknown, words: Words): [name: string, script: unknown][] {
  const scripts = field(manifest, "scripts");
  // `npm t` is `npm test`, and `run-s test:*` starts several.
  const isNamed = (name: string): boolean =>
    words.has(name) || (name === "test" && words.has("t")) || words.has(name.replace(/:.*/, ":*"));
  return Object.entries(isJsonObject(scripts) ? scripts : {})
    .filter(([name]) => isNamed(name) || isNamed(name.replace(/^(?:pre|post)/, "")))
    .sort(([a], [b]) => a.localeCompare(b));
}

/** The installed package that a link in `.bin` leads into. One of the workspace's own is none. */
function packageOf({ root }: Project, program: string): string | undefined {
  const real = ifReadable(() => realpathSync(join(root, program)));
  return real && /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^./][^/]*/.exec(relative(root, real))?.[0];
}

/** A pattern for some of a call's arguments, on any lines and with calls `depth` deep. It stops at the call's end. */
function someArguments(depth: number): string {
  return depth === 0 ? "[^()]{0,200}" : String.raw`(?:[^()]|\(${someArguments(depth - 1)}\)){0,200}`;
}
