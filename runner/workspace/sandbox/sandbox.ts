import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import type { Lift } from "../../../shared/wire/actions.ts";
import { loadConfig } from "../../config/config.ts";
import { type Exit, hostShell, lineOnHost, onHost, type Program, type Shell } from "../shell.ts";
import { findEnforcer } from "./enforcer.ts";
import { guarded } from "./guarded.ts";
import { PlantWatch } from "./planted/watch.ts";
import { openedBy, runRules } from "./rules.ts";
import { openToolchains } from "./toolchains.ts";
import { WalledShell } from "./walled-shell.ts";
import { inOrder, type Rule } from "./walls.ts";
import { sharedGitFolder } from "./worktree.ts";

export interface SandboxOptions {
  /** False with `--no-sandbox`. */
  wanted: boolean;
  workspace: string;
  /** The folder that the workspace is a copy of. Commands can read it, but for its secret files, and share its caches. */
  copyOf?: string;
  /** Real paths to hide, beside the state folder and the user's credentials. */
  hidden?: readonly string[];
  /** The state folder. */
  home: string;
  scratch: string;
  /** An empty folder beside the scratch folder, for the sandbox's own use during the run. */
  own: string;
  /** Tells the user. */
  notify(text: string): void;
}

export type Attend = (program: Program, stop?: AbortSignal) => Promise<Exit>;

/** A run's shell: walled in where the system allows, and the host's otherwise. */
export interface Sandbox extends Shell {
  /** How to start a trusted program that needs pipes of its own, on the run's network. The caller starts and ends it. */
  enclose(argv: string[]): Promise<Program>;
  /** Like `run`, for a command that needs pipes of its own: `attend` starts it, and ends it when told to. */
  serve(command: string, lifts: Lift, attend: Attend): Promise<Exit>;
  /** Call before writing a file on the host, so that an approved write is not taken for a planted one. */
  beforeWriting(path: string): Promise<void>;
  /** Ends what still runs inside, and sets aside what was planted. */
  settle(): Promise<void>;
  close(): Promise<void>;
}

export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { workspace, scratch, notify } = options;
  mkdirSync(options.home, { recursive: true, mode: 0o700 });
  const home = realpathSync(options.home);
  const keyOf = (folder: string): string => hashText(folder).slice(0, 32);
  const key = keyOf(workspace);
  const caches = join(home, "caches", keyOf(options.copyOf ?? workspace));
  const gitFolder = sharedGitFolder(workspace);
  const roots = gitFolder ? [workspace, gitFolder] : [workspace];
  const watch = new PlantWatch({ roots, unwatched: [scratch, caches], home, key, notify });
  await watch.sweepAfterCrash();

  const inside = options.wanted ? await raiseWalls({ ...options, home }, roots, caches) : undefined;
  if (inside instanceof WalledShell) return guarded(inside, workspace, watch);
  if (inside) notify(`There is no sandbox, so commands run with your rights and more of them ask. ${inside}`);
  const nothing = (): Promise<void> => Promise.resolve();
  return {
    ...hostShell({ workspace }),
    enclose: async (argv) => onHost(argv, workspace),
    serve: (command, _lifts, attend) => attend(lineOnHost(command, workspace)),
    beforeWriting: nothing,
    settle: nothing,
    close: nothing,
  };
}

/** The walls, or a sentence on why there can be none. */
async function raiseWalls(
  options: SandboxOptions,
  roots: string[],
  caches: string,
): Promise<WalledShell | string> {
  const { workspace, copyOf, home, scratch, own } = options;
  const opened = inOrder(openedBy(loadConfig({ home }).values.sandbox, workspace));
  const [tmp, settings] = [join(own, "tmp"), join(own, "settings")];
  for (const folder of [tmp, settings]) mkdirSync(folder, { recursive: true });
  const enforcer = findEnforcer({ workspace, tmp });
  if (typeof enforcer === "string") return enforcer;

  const toolchains = openToolchains(caches, settings, process.env);
  const given: Rule[] = [
    ...enforcer.rules,
    ...(copyOf ? [{ path: copyOf, access: "read" } as const] : []),
    ...[...roots, scratch, ...toolchains.folders].map((path): Rule => ({ path, access: "write" })),
    { path: settings, access: "read" },
  ];
  const rules = runRules({ given, opened, workspace, home, secret: options.hidden });

  const shell = new WalledShell({
    enforcer,
    workspace,
    copyOf,
    scratch,
    settings,
    rules,
    opened,
    toolchains,
  });
  const fault = await shell.findFault();
  if (fault === undefined) return shell;
  await shell.close();
  return `It could not start (${fault}). See "When there is none" in docs/sandbox.md.`;
}
