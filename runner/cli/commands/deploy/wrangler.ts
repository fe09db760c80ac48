import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { UsageError } from "../../../config/errors.ts";
import { installation } from "../../../config/installation.ts";
import { hasTerminal } from "../../../terminal/output.ts";
import { temporaryFolder } from "../../../workspace/temporary-folder.ts";

/** These would change which Worker is deployed or what wrangler prints, or would put secrets in its log. */
const WITHHELD = /^(GATEHOUSE_.*|CLOUDFLARE_ENV|FORCE_COLOR|WRANGLER_(LOG|LOG_SANITIZE|CI_OVERRIDE_NAME))$/;

const NOT_LOGGED_IN = /necessary to set a CLOUDFLARE_API_TOKEN/;

export class WranglerError extends UsageError {}

export interface Wrangler {
  /** Where it records what it did, as JSON Lines. */
  outputFile: string;
  /** Gives what the command printed. A secret goes in `input`, and never in `args`. */
  run(args: string[], options: { config: object; input?: string }): Promise<string>;
}

/** Wrangler in a scratch folder with the built Worker, where no `.env` or config of the user's project applies. */
export async function withWrangler<Result>(work: (wrangler: Wrangler) => Promise<Result>): Promise<Result> {
  const folder = temporaryFolder("deploy");
  try {
    copyFileSync(installation.workerBundle, join(folder, "worker.js"));
    return await work(wranglerIn(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function wranglerIn(folder: string): Wrangler {
  const outputFile = join(folder, "output.jsonl");
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name))),
    WRANGLER_OUTPUT_FILE_PATH: outputFile,
    WRANGLER_CACHE_DIR: join(folder, "cache"),
    WRANGLER_HIDE_BANNER: "true",
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
  };
  const node = execa({ cwd: folder, env, extendEnv: false, reject: false });
  // Not its `bin`, which exits 0 when a signal ends the real program.
  const program = ["--no-warnings", createRequire(import.meta.url).resolve("wrangler")];

  const run: Wrangler["run"] = async (args, { config, input = "" }) => {
    writeFileSync(join(folder, "wrangler.json"), JSON.stringify(config));
    const attempt = () => node(process.execPath, [...program, ...args, "--config=wrangler.json"], { input });
    let result = await attempt();
    if (NOT_LOGGED_IN.test(result.stderr)) {
      if (!hasTerminal())
        throw new UsageError(
          "Wrangler is not logged in to Cloudflare. Set CLOUDFLARE_API_TOKEN, or run this in a terminal.",
        );
      await node(process.execPath, [...program, "login"], { stdio: ["inherit", 2, 2] });
      result = await attempt();
    }
    if (!result.failed) return result.stdout;
    const said = stripVTControlCharacters(
      result.stderr || result.stdout || (result.shortMessage ?? ""),
    ).trim();
    throw new WranglerError(
      `wrangler ${args.join(" ")} failed. It is safe to run this again. Wrangler said:\n${said}`,
    );
  };
  return { outputFile, run };
}
