import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";
import { firstLine } from "../../../shared/first-line.ts";
import { loadConfig } from "../../config/config.ts";
import { messageOf } from "../../config/errors.ts";
import { stateFolder } from "../../config/home.ts";
import { ToolError } from "../../loop/tool.ts";
import { LOOPBACK } from "../../machine/loopback.ts";
import { spell } from "../../workspace/bounds.ts";
import { existsOutside, findProgram, installCommand, trustedPath } from "../../workspace/programs.ts";
import { shorten } from "../clip.ts";
import { DISABLED_FEATURES } from "./disabled-features.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];
const MAC_APPS = ["Google Chrome", "Chromium"].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);

/** These close the ways out that a proxy does not see: DNS, QUIC and WebRTC's UDP. */
const ONLY_THE_PROXY = [
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** Left to itself, Chromium tries a page that failed again after a second, in the middle of the model's next action. */
const NO_RETRIES = "--disable-auto-reload";

const NO_SANDBOX_HERE = /sandboxing failed|no usable sandbox|SUID sandbox|move to new namespace/i;

interface Setting {
  workspace: string;
  folder: string;
  notify(text: string): void;
}

/** Headless, with an empty profile. It exits when its pipe to this process closes, so it cannot outlive the run. */
export async function launchChromium(
  proxyUrl: string,
  { workspace, folder, notify }: Setting,
): Promise<Browser> {
  try {
    const { LANG, TZ, TMPDIR } = process.env;
    const HOME = join(folder, "browser");
    mkdirSync(HOME, { recursive: true });
    const options: LaunchOptions = {
      executablePath: findChromium(workspace),
      proxy: { server: proxyUrl, bypass: "<-loopback>" },
      args: [...ONLY_THE_PROXY, "--disable-gpu", NO_RETRIES, DISABLED_FEATURES],
      // It is often started by a shell script, which must not find its programs in the workspace.
      env: {
        PATH: trustedPath(workspace),
        HOME,
        LANG,
        TZ,
        TMPDIR,
      },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 60_000,
    };
    // Chromium refuses to start its own sandbox as root.
    return await chromium
      .launch({ ...options, chromiumSandbox: process.getuid?.() !== 0 })
      .catch((error: unknown) => {
        if (!NO_SANDBOX_HERE.test(messageOf(error))) throw error;
        notify("Chromium's own sandbox cannot start on this system, so the browser runs without it.");
        return chromium.launch({ ...options, chromiumSandbox: false });
      });
  } catch (error) {
    const problem =
      error instanceof ToolError
        ? error.message
        : `The browser did not start: ${complaintIn(messageOf(error))}`;
    notify(problem);
    throw new ToolError(`${problem}\nOnly the user can put that right. Do without the browser, and say so.`);
  }
}

export function findChromium(workspace: string): string {
  const { values, sourceOf } = loadConfig({ home: stateFolder() });
  const chosen = values.browser;
  if (chosen) {
    const path = chosen.includes("/") ? spell(process.cwd(), chosen) : findProgram(chosen, workspace);
    if (path && existsOutside(workspace, path)) return path;
    const { layer, where } = sourceOf("browser");
    const setting = layer === "user" ? `"browser" in ${where}` : where;
    throw new ToolError(`${setting} is ${chosen}, which is no program outside the workspace.`);
  }
  const found = [...NAMES.flatMap((name) => findProgram(name, workspace) ?? []), ...MAC_APPS].find((path) =>
    existsOutside(workspace, path),
  );
  if (found) return found;
  const install =
    process.platform === "darwin"
      ? "brew install --cask google-chrome"
      : installCommand(["chromium"], workspace);
  throw new ToolError(
    `There is no Chromium or Chrome. To get one: ${install}\nOr set GATEHOUSE_BROWSER to its path.`,
  );
}

/** Playwright's message has the whole command line before what the program itself said. */
function complaintIn(message: string): string {
  return shorten(message.match(/(?<=\]\[err\] ).+/g)?.at(-1) ?? firstLine(message), 500);
}
