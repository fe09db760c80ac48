import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ifReadable } from "../readable.ts";

export interface Toolchains {
  /** The caches that commands may write to. */
  folders: string[];
  environment(network: boolean): NodeJS.ProcessEnv;
}

/** Kept in ~/.cache, but installed rather than cached: a project does not run without them. */
const INSTALLED_IN_CACHE = [
  "ms-playwright",
  "Cypress",
  "node",
  "pypoetry",
  "pre-commit",
  "huggingface",
  "torch",
];

const NPM_CREDENTIAL = /_auth|_password|^\s*(?:key|otp)\s*=|:\/\/[^/\s]*@/i;

/**
 * Points package managers at caches of our own, since what is written to the user's would later run outside.
 * `caches` lasts between runs. `settings` is a folder that commands can only read.
 */
export function openToolchains(caches: string, settings: string, env: NodeJS.ProcessEnv): Toolchains {
  const [general, cargo] = [join(caches, "general"), join(caches, "cargo")];
  const usersCargo = env.CARGO_HOME || join(homedir(), ".cargo");
  linkInto(general, env.XDG_CACHE_HOME || join(homedir(), ".cache"), INSTALLED_IN_CACHE);
  linkInto(cargo, usersCargo, ["config.toml", "config"]);
  const npmrc = join(settings, "npmrc");
  const npmLines = textOf(env.NPM_CONFIG_USERCONFIG || join(homedir(), ".npmrc")).split("\n");
  writeFileSync(npmrc, npmLines.filter((line) => !NPM_CREDENTIAL.test(line)).join("\n"));

  return {
    folders: [general, cargo],
    environment: (network) => ({
      XDG_CACHE_HOME: general,
      ...npmSetting("cache", join(general, "npm")),
      ...npmSetting("userconfig", npmrc),
      ...npmSetting("update_notifier", "false"),
      // Or npm tries for over a minute to reach a network that is not there.
      ...(network ? {} : npmSetting("fetch_retries", "0")),
      PIP_CACHE_DIR: join(general, "pip"),
      UV_CACHE_DIR: join(general, "uv"),
      YARN_CACHE_FOLDER: join(general, "yarn"),
      BUN_INSTALL_CACHE_DIR: join(general, "bun"),
      CCACHE_DIR: join(general, "ccache"),
      ...goEnvironment(general, network, env),
      // Cargo has one home. The user's serves, read-only, until something has to be downloaded.
      CARGO_HOME:
        network || existsSync(join(cargo, "registry")) || existsSync(join(cargo, "git")) ? cargo : usersCargo,
    }),
  };
}

/** With no network, the user's module cache stands in as the proxy. */
function goEnvironment(cache: string, network: boolean, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const configs =
    process.platform === "darwin"
      ? join(homedir(), "Library/Application Support")
      : env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const saved = textOf(env.GOENV || join(configs, "go/env"));
  const setting = (name: string): string | undefined =>
    env[name] || new RegExp(`^${name}=(.+)`, "m").exec(saved)?.[1];
  const usersPath = setting("GOPATH") ?? join(homedir(), "go");
  const usersModules = setting("GOMODCACHE") ?? join(usersPath.split(delimiter)[0] ?? "", "pkg/mod");
  const proxy = `${pathToFileURL(join(usersModules, "cache/download"))},off`;
  return {
    GOCACHE: join(cache, "go-build"),
    GOPATH: [join(cache, "go"), usersPath].join(delimiter),
    GOMODCACHE: join(cache, "go/pkg/mod"),
    // Go would make the cache hard to delete.
    GOFLAGS: `${setting("GOFLAGS") ?? ""} -modcacherw`.trim(),
    ...(network ? {} : { GOPROXY: proxy, GONOPROXY: "none", GONOSUMDB: "*" }),
  };
}

/** npm reads either spelling, and sets the small one for the scripts that it starts. */
function npmSetting(name: string, value: string): NodeJS.ProcessEnv {
  return { [`npm_config_${name}`]: value, [`NPM_CONFIG_${name.toUpperCase()}`]: value };
}

function linkInto(folder: string, from: string, names: string[]): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of names) {
    const isTaken = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (!isTaken && existsSync(join(from, name))) symlinkSync(join(from, name), join(folder, name));
  }
}

function textOf(path: string): string {
  return ifReadable(() => readFileSync(path, "utf8")) ?? "";
}
