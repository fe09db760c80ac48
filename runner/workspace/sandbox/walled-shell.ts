import { access, constants } from "node:fs/promises";
import { firstLine } from "../../../shared/first-line.ts";
import type { Lift } from "../../../shared/wire/actions.ts";
import { messageOf } from "../../config/errors.ts";
import { commandEnvironment } from "../environment.ts";
import type { CommandOptions, Exit, Program } from "../shell.ts";
import { type Cover, coverSecrets } from "./git-cover.ts";
import { SecretFiles } from "./secret-files.ts";
import { startInside } from "./start.ts";
import type { Toolchains } from "./toolchains.ts";
import { type Enforcer, inOrder, isShown, type Rule, ruleAt } from "./walls.ts";

export interface Enclosure {
  enforcer: Enforcer;
  workspace: string;
  /** The folder that the workspace is a copy of. */
  copyOf?: string;
  scratch: string;
  /** A folder that commands can only read. */
  settings: string;
  /** What holds for the whole run, in order. */
  rules: Rule[];
  /** What the user's config opens, in order. */
  opened: Rule[];
  toolchains: Toolchains;
}

const NO_COVER: Cover = { rules: [], env: {} };
const OWN_COMMAND_MS = 30_000;

/** They name sockets that are out of reach. */
const NO_HOST_SERVICES = {
  SSH_AUTH_SOCK: undefined,
  DBUS_SESSION_BUS_ADDRESS: undefined,
  DISPLAY: undefined,
};

/** Starts commands inside the walls. */
export class WalledShell {
  readonly #enclosure: Enclosure;
  readonly #secrets: SecretFiles[];

  constructor(enclosure: Enclosure) {
    this.#enclosure = enclosure;
    this.#secrets = [enclosure.workspace, enclosure.copyOf ?? []].flat().map((root) => new SecretFiles(root));
  }

  async run(command: string, options: CommandOptions): Promise<Exit> {
    let started = 0;
    const enclose = (argv: string[]): Promise<Program> =>
      this.enclose(argv, options.lifts).finally(() => {
        started = Date.now();
      });
    const exit = await startInside(command, enclose, options);
    this.#secrets[0]?.noteCommand(started, Date.now());
    return exit;
  }

  /** How to start `argv` inside the walls as they are now. */
  async enclose(argv: string[], lifts: Lift): Promise<Program> {
    const { rules, opened } = this.#enclosure;
    const found = new Set(this.#secrets.flatMap((files) => files.find()));
    const secrets = [...found].filter((path) => isShown(rules, path) && !ruleAt(opened, path));
    const blind: Cover = { rules: secrets.map((path) => ({ path, access: "none" })), env: {} };
    const ask = async (script: string): Promise<string> => (await this.#ask(script, blind)).output;
    return this.#program(argv, await coverSecrets(secrets, { ...this.#enclosure, ask }), lifts);
  }

  /** Tries the walls out, and says why they do not work here, if they do not. */
  async findFault(): Promise<string | undefined> {
    const isWritable = await access(this.#enclosure.workspace, constants.W_OK).then(
      () => true,
      () => false,
    );
    // Root has no special rights inside, so another user's folder may be closed to it.
    const trial = isWritable ? "[ -w . ] || { echo 'the workspace would be read-only in it'; exit 1; }" : ":";
    const { ok, output } = await this.#ask(trial).catch((error: unknown) => ({
      ok: false,
      output: messageOf(error),
    }));
    return ok ? undefined : firstLine(output.trim());
  }

  close(): Promise<void> {
    return this.#enclosure.enforcer.close();
  }

  async #ask(script: string, cover: Cover = NO_COVER): Promise<{ ok: boolean; output: string }> {
    const chunks: Buffer[] = [];
    const signal = AbortSignal.timeout(OWN_COMMAND_MS);
    const exit = await startInside(script, (argv) => this.#program(argv, cover, "nothing"), {
      signal,
      onOutput: (chunk) => chunks.push(chunk),
    });
    return { ok: exit.code === 0, output: Buffer.concat(chunks).toString() };
  }

  async #program(argv: string[], cover: Cover, lifts: Lift): Promise<Program> {
    const { enforcer, workspace, scratch, rules, toolchains } = this.#enclosure;
    const network = lifts === "network";
    const prefix = await enforcer.prefix({ rules: inOrder([...rules, ...cover.rules]), network });
    const env = {
      ...commandEnvironment(process.env),
      ...NO_HOST_SERVICES,
      ...toolchains.environment(network),
      ...cover.env,
      // Unlike /tmp, it has the same name for the file tools.
      TMPDIR: scratch,
    };
    return { argv: [...prefix, ...argv], cwd: workspace, env, isKeeper: enforcer.isKeeper };
  }
}
