import * as z from "zod";
import { readStateFile, writeStateFile } from "../machine/state-file.ts";
import { gatewayPath } from "./layout.ts";

/** What makes a restarted gateway the same gateway to its clients. */
const Credentials = z.object({
  /** Encrypts providers' keys in the database. */
  secret_key: z.string(),
  tokens: z.object({ admin: z.string(), approver: z.string().optional(), agent: z.string().optional() }),
  /** Where it has listened, the latest first. A shell may still name an earlier one. */
  ports: z.array(z.int()),
});
export type Credentials = z.infer<typeof Credentials>;

export function readCredentials(home: string): Credentials | undefined {
  return readStateFile(gatewayPath(home, "credentials"), Credentials);
}

export function saveCredentials(home: string, credentials: Credentials): void {
  writeStateFile(gatewayPath(home, "credentials"), credentials);
}
