import { posix } from "node:path";
import { globNames } from "../../../shared/globs.ts";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { ECOSYSTEMS } from "../../verify/ecosystems/index.ts";
import type { Project } from "../../verify/project.ts";
import { importedInstructions } from "./imports.ts";
import { pathsNamedBy, scriptsStartedBy } from "./judges.ts";
import type { Committed } from "./repository.ts";
import type { Terms } from "./terms.ts";

const ALWAYS = [
  // What agents are told, and what holds them
  "**/.gatehouse",
  "**/{.agents,.claude,.mcp.json,.cursorrules,.windsurfrules,.clinerules,CODEOWNERS}",
  "**/{.cursor/rules,.opencode/commands,.pi/prompts,.github/copilot-instructions.md}",
  "**/{AGENTS,AGENTS.override,CLAUDE,CLAUDE.local,GEMINI,CONVENTIONS}.md",
  "**/{policy,*.policy,policies/*}.{toml,json,jsonc,yaml,yml}",
  // CI and hooks
  "{.github,.gitlab,.gitea,.forgejo,.ci,.circleci,.buildkite,.woodpecker,.husky,.githooks}",
  "{.gitlab-ci,.travis,.drone,.woodpecker,azure-pipelines,bitbucket-pipelines,.pre-commit-config,lefthook}.{yml,yaml}",
  "{.cirrus,.appveyor,appveyor,cloudbuild,buildspec,.lefthook}.{yml,yaml}",
  "**/Jenkinsfile",
  // What starts the checks, beside package.json and a Makefile
  "**/{*.mk,justfile,.justfile,Taskfile.yml,Taskfile.yaml,Rakefile,.rspec,deno.json,deno.jsonc,phpunit.xml*}",
  // What the checks' environment is installed from
  "**/{requirements*.txt,*-requirements.txt,requirements/*.txt,constraints*.txt}",
  // What git tracks, and how it shows it
  "**/{.gitignore,.gitattributes,.gitmodules}",
  // Linters and type checkers. The settings of test runners are the verifier's to know.
  "**/{tsconfig*.json,jsconfig.json,biome.json,biome.jsonc,.eslintrc*,eslint.config.*,.oxlintrc.json}",
  "**/{.ignore,.eslintignore,.prettierignore,.prettierrc*,prettier.config.*,.nycrc*,.c8rc*,.coveragerc}",
  "**/{,.}{ruff.toml,mypy.ini,pylintrc,clippy.toml,rustfmt.toml}",
  "**/{pyrightconfig.json,.flake8,.golangci.*,.rubocop*.yml,.shellcheckrc}",
];

const TEST_SETTINGS = ECOSYSTEMS.flatMap(({ settings }) => settings.map(({ path }) => path));

/** The globs that no task may write to. `project` is a copy of HEAD. */
export async function protectedPaths(
  { entries, git }: Committed,
  { terms, checks, project }: { terms: Terms; checks: string[]; project: Project },
): Promise<string[]> {
  const paths = entries.map(({ path }) => path);
  const scoring = terms.score ? [terms.score.command] : [];
  const exact = [
    ...importedInstructions(paths, project),
    ...scriptsStartedBy([...checks, ...scoring], paths, project),
    ...scoring.flatMap((command) => pathsNamedBy(command, paths, project)),
    ...paths.filter((path) => path.endsWith("/task.toml")).map(evalFolderOf),
    ...entries.filter(({ kind }) => kind === "submodule").map(({ path }) => path),
  ];
  const settings = paths.filter(isTestSettings).map((path) => `**/${literally(posix.basename(path))}`);
  const globs = new Set([...ALWAYS, ...settings, ...exact.map(literally), ...terms.protect]);

  // To change what a protected link leads to is to change the link. That may be another link.
  const links = new Set(entries.filter(({ kind }) => kind === "link"));
  for (const glob of globs) {
    for (const link of [...links].filter(({ path }) => globNames(glob, path, { anyCase: true }))) {
      links.delete(link);
      const target = await git(["cat-file", "blob", link.id]);
      const path = posix.join(posix.dirname(link.path), target);
      if (!target.startsWith("/") && !/^\.\.?(?:\/|$)/.test(path)) globs.add(literally(path));
    }
  }
  return [...globs];
}

/** Why a change to this path may not land, however it was made. A rename is two changes. */
export function objectionTo(
  { path, isLink }: { path: string; isLink: boolean },
  globs: readonly string[],
): string | undefined {
  if (globs.some((glob) => globNames(glob, path, { anyCase: true })) || isTestSettings(path))
    return `${path} is protected`;
  if (isSecretFile(path)) return `${path} is a secret file, which no reviewer is shown`;
  // It could stand in for a folder above a protected path, or lead out of the repository.
  return isLink ? `${path} is a symbolic link` : undefined;
}

export function literally(path: string): string {
  return path.replace(/[\\*?[\]{}()|+@!]/g, "\\$&").replace(/^~/, "./~");
}

function isTestSettings(path: string): boolean {
  return TEST_SETTINGS.some((pattern) => pattern.test(path));
}

/** The folder of all the tasks, so that none can be added either. */
function evalFolderOf(taskFile: string): string {
  const task = posix.dirname(taskFile);
  return task.includes("/") ? posix.dirname(task) : task;
}
