import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { Role } from "../../../../shared/wire/tokens.ts";
import { withLock } from "../../../machine/lock.ts";
import { readStateFile, writeStateFile } from "../../../machine/state-file.ts";

const Deployment = z.object({
  url: z.string(),
  name: z.string(),
  database_id: z.string(),
  tokens: z.partialRecord(Role, z.string()),
  /** Missing where another machine set it. */
  secret_key: z.string().optional(),
  /** Saved before it is sent to Cloudflare, and kept beside the old one until the Worker is seen to have it. */
  next_admin_token: z.string().optional(),
  next_secret_key: z.string().optional(),
  offered_copy: z.boolean().optional(),
});
export type Deployment = z.infer<typeof Deployment>;

/** What this machine knows of one deployment. Cloudflare never shows a secret again, so this may be the only copy. */
export class DeploymentRecord {
  readonly path: string;
  #content: Deployment;

  constructor(home: string, found: Pick<Deployment, "url" | "name" | "database_id">) {
    this.path = deploymentPath(home, found.url);
    this.#content = { tokens: {}, ...readDeployment(home, found.url), ...found };
  }

  get content(): Readonly<Deployment> {
    return this.#content;
  }

  save(changes: Partial<Deployment>): void {
    this.#content = { ...this.#content, ...changes };
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    writeStateFile(this.path, this.#content);
  }
}

export function readDeployment(home: string, url: string): Deployment | undefined {
  return readStateFile(deploymentPath(home, url), Deployment);
}

/** By host, which tells apart Workers of one name in two accounts. */
export function deploymentPath(home: string, url: string): string {
  return join(home, "deployments", new URL(url).host, "credentials.json");
}

/** Two deployments at once could each save one secret and send another. */
export function withDeployLock<Result>(home: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(join(home, "deployments"), { recursive: true, mode: 0o700 });
  return withLock(join(home, "deployments", "lock"), work);
}
