import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import * as z from "zod";
import { tryParseJson } from "../../../../shared/json.ts";
import { UsageError } from "../../../config/errors.ts";
import { installation } from "../../../config/installation.ts";
import { type Contents, contentsFrom, contentsQuery, INSPECTED_TABLES } from "./contents.ts";
import { type Wrangler, WranglerError } from "./wrangler.ts";

export type SecretName = "GATEHOUSE_ADMIN_TOKEN" | "GATEHOUSE_SECRET_KEY" | "GATEHOUSE_NEXT_SECRET_KEY";

const Databases = z.array(z.object({ name: z.string(), uuid: z.string() }));
const Answers = z.array(z.object({ results: z.array(z.unknown()) }));
const Names = z.array(z.object({ name: z.string() }));
const Deployed = z.object({ type: z.literal("deploy"), targets: z.array(z.string()) });

/** One Worker and its D1 database, which share a name, in the account that wrangler is logged in to. */
export class Cloudflare {
  readonly name: string;
  readonly #wrangler: Wrangler;

  constructor(wrangler: Wrangler, name: string) {
    this.name = name;
    this.#wrangler = wrangler;
  }

  async findDatabase(): Promise<string | undefined> {
    const databases = await this.#list(["d1", "list", "--json"], Databases);
    return databases.find(({ name }) => name === this.name)?.uuid;
  }

  async createDatabase(): Promise<string> {
    await this.#run(["d1", "create", this.name, "--no-update-config"]);
    const id = await this.findDatabase();
    if (id === undefined)
      throw new UsageError("Cloudflare does not list the new database yet. Run this again.");
    return id;
  }

  async migrate(databaseId: string): Promise<void> {
    await this.#run(["d1", "migrations", "apply", "DB", "--remote"], { databaseId });
  }

  /** Wrangler is slow to start, so one query asks for everything. If a table is missing, each is asked for in turn. */
  async inspectDatabase(databaseId: string): Promise<Contents> {
    const ask = async (tables: string[]): Promise<Contents> =>
      contentsFrom(await this.#select(databaseId, contentsQuery(tables)));
    try {
      return await ask(INSPECTED_TABLES);
    } catch (error) {
      if (!(error instanceof WranglerError)) throw error;
      const bare = await ask([]);
      const present = INSPECTED_TABLES.filter((table) => bare.tables.includes(table));
      return present.length === 0 ? bare : ask(present);
    }
  }

  async checkBundle(): Promise<void> {
    await this.#run(["deploy", "--dry-run"]);
  }

  /** Gives the Worker's URL on workers.dev. */
  async upload(databaseId: string): Promise<string> {
    await this.#run(["deploy"], { databaseId });
    const url = readFileSync(this.#wrangler.outputFile, "utf8")
      .split("\n")
      .flatMap((line) => Deployed.safeParse(tryParseJson(line)).data?.targets ?? [])
      .find((target) => target.endsWith(".workers.dev"));
    if (url === undefined)
      throw new UsageError("The Worker has no workers.dev URL. Set workers_dev in wrangler.toml.");
    return url;
  }

  /** Undefined if there is no such Worker. Their values can never be read back. */
  async secretNames(): Promise<string[] | undefined> {
    try {
      return (await this.#list(["secret", "list"], Names)).map(({ name }) => name);
    } catch (error) {
      if (error instanceof WranglerError && error.message.includes(`Worker "${this.name}" not found`))
        return undefined;
      throw error;
    }
  }

  async putSecrets(secrets: Partial<Record<SecretName, string>>): Promise<void> {
    await this.#run(["secret", "bulk"], { input: JSON.stringify(secrets) });
  }

  async deleteSecret(name: SecretName): Promise<void> {
    await this.#run(["secret", "delete", name]);
  }

  async #select(databaseId: string, sql: string): Promise<unknown[]> {
    const args = ["d1", "execute", "DB", "--remote", "--json", `--command=${sql}`];
    return (await this.#list(args, Answers, databaseId)).flatMap(({ results }) => results);
  }

  /** Wrangler may print a notice, such as one about a proxy, before the list. */
  async #list<Items>(args: string[], schema: z.ZodType<Items>, databaseId?: string): Promise<Items> {
    const printed = await this.#run(args, { databaseId });
    return schema.parse(tryParseJson(printed.slice(printed.search(/^\[/m))));
  }

  /** The package's wrangler.toml, but with the Worker as it was built, and this deployment's names. */
  #run(args: string[], { databaseId, input }: { databaseId?: string; input?: string } = {}): Promise<string> {
    const config = {
      ...parse(readFileSync(installation.wranglerConfig, "utf8")),
      name: this.name,
      main: "worker.js",
      no_bundle: true,
      d1_databases: [
        {
          binding: "DB",
          database_name: this.name,
          database_id: databaseId,
          migrations_dir: installation.migrations,
        },
      ],
    };
    return this.#wrangler.run(args, { config, input });
  }
}
