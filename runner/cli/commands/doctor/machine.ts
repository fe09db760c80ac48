import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { loadConfig, userConfigPath } from "../../../config/config.ts";
import { hint } from "../../../config/hints.ts";
import { findChromium } from "../../../tools/browser/chromium.ts";
import { findProgram, installCommand, trustedPath } from "../../../workspace/programs.ts";
import { removeFolder } from "../../../workspace/remove-folder.ts";
import { openSandbox } from "../../../workspace/sandbox/sandbox.ts";
import { temporaryFolder } from "../../../workspace/temporary-folder.ts";
import { type Diagnosis, diagnose, type Finding } from "./diagnosis.ts";

interface Place {
  home: string;
  workspace: string;
}

/** Those that can `require` an ES module. Node 21 cannot. */
const OLDEST_NODE = { held: "20.19", current: "22.12" };

/** The first that takes settings from the environment, which is how the sandbox has it ignore secret files. */
const OLDEST_GIT = "2.31";

/** What a run needs of this machine. */
export async function checkMachine(place: Place, config: Diagnosis): Promise<Diagnosis[]> {
  const { workspace } = place;
  const getGit =
    process.platform === "darwin" ? "xcode-select --install" : installCommand(["git"], workspace);
  return [
    { name: "node", ...checkNode(process.versions.node) },
    config,
    ...(await Promise.all([
      diagnose("git", () => checkGit(workspace), { status: "failed", fix: getGit }),
      diagnose(
        "sandbox",
        () => checkSandbox(place.home),
        {
          status: "warning",
          fix: 'See "When there is none" in docs/sandbox.md.',
        },
        [config],
      ),
      diagnose(
        "browser",
        () => versionOf(findChromium(workspace), workspace),
        {
          status: "warning",
          fix: "Only the browser tool needs it. Install Chromium, or set GATEHOUSE_BROWSER.",
        },
        [config],
      ),
    ])),
  ];
}

/** It comes first, since the checks of the sandbox, the browser and the model read it. */
export function diagnoseConfig(place: Place): Promise<Diagnosis> {
  return diagnose("config", () => checkConfig(place), {
    status: "failed",
    fix: "Correct the file. docs/config.md lists the keys.",
  });
}

function checkNode(version: string): Finding {
  const oldest = version.startsWith("20.") ? OLDEST_NODE.held : OLDEST_NODE.current;
  if (version.localeCompare(oldest, "en", { numeric: true }) >= 0) return { status: "ok", detail: version };
  return {
    status: "failed",
    detail: `${version} is too old.`,
    fix: `Install Node ${oldest} or later: https://nodejs.org`,
  };
}

function checkConfig(place: Place): Finding {
  const { ignored } = loadConfig(place);
  if (ignored.length === 0) return { status: "ok", detail: `Valid. To see it: ${hint("config")}` };
  return { status: "warning", detail: ignored.join(" "), fix: "Take those keys out of the project's file." };
}

async function checkGit(workspace: string): Promise<Finding> {
  const git = findProgram("git", workspace);
  if (git === undefined) throw new Error("There is no git on the PATH, outside the workspace.");
  return judgeGit((await versionOf(git, workspace)).detail);
}

export function judgeGit(detail: string): Finding {
  const version = /\d+\.\d+/.exec(detail)?.[0] ?? OLDEST_GIT;
  if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) >= 0) return { status: "ok", detail };
  const fix = `Install git ${OLDEST_GIT} or later: https://git-scm.com/downloads`;
  return { status: "warning", detail: `${detail} is too old.`, fix };
}

async function versionOf(program: string, workspace: string): Promise<Finding> {
  const env = { PATH: trustedPath(workspace) };
  const { stdout } = await execa(program, ["--version"], { env, extendEnv: false, timeout: 20_000 });
  return { status: "ok", detail: `${stdout.trim()} (${program})` };
}

/** Raises a real one around an empty folder, since an enforcer that is installed may still be forbidden to work. */
async function checkSandbox(home: string): Promise<Finding> {
  if (!loadConfig({ home }).values.sandbox.enabled)
    return {
      status: "warning",
      detail: "It is turned off.",
      fix: `Take "enabled = false" out of ${userConfigPath(home)}.`,
    };
  const root = temporaryFolder("doctor");
  const [workspace, own] = [join(root, "workspace"), join(root, "own")];
  const scratch = join(own, "scratch");
  try {
    for (const folder of [workspace, scratch]) mkdirSync(folder, { recursive: true });
    const notices: string[] = [];
    const notify = (text: string): void => void notices.push(text);
    const sandbox = await openSandbox({
      wanted: true,
      workspace,
      home: join(root, "state"),
      scratch,
      own,
      notify,
    });
    await sandbox.close();
    if (!sandbox.sandboxed) throw new Error(notices.join(" "));
    return { status: "ok", detail: "A command ran inside it." };
  } finally {
    removeFolder(root);
  }
}
