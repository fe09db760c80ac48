import { randomText } from "../../../../shared/ids.ts";
import { MIN_SECRET_LENGTH, TokenStatus } from "../../../../shared/wire/tokens.ts";
import { Api } from "../../../client/api.ts";
import { isAccepted } from "../../../client/connection.ts";
import { readLogins } from "../../../client/logins.ts";
import { UsageError } from "../../../config/errors.ts";
import { stateFolder } from "../../../config/home.ts";
import { tell } from "../../../terminal/output.ts";
import { exportedTokensFor } from "../login/overrides.ts";
import type { Cloudflare, SecretName } from "./cloudflare.ts";
import type { DeploymentRecord } from "./record.ts";
import { onceSpread } from "./wait.ts";

const NEEDED: SecretName[] = ["GATEHOUSE_SECRET_KEY", "GATEHOUSE_ADMIN_TOKEN"];

/**
 * Sets the secrets that the Worker lacks, each saved before it is sent. Says whether one was the admin token.
 * `listed` are those that it had before the upload.
 */
export async function setSecrets(
  cloudflare: Cloudflare,
  record: DeploymentRecord,
  { resetAdmin = false, listed }: { resetAdmin?: boolean; listed?: string[] },
): Promise<boolean> {
  // Only a fresh list may say that one is missing, since another machine may have set it meanwhile.
  const existing = NEEDED.every((name) => listed?.includes(name)) ? listed : await cloudflare.secretNames();
  if (existing === undefined)
    throw new UsageError("Cloudflare does not list the new Worker yet. Run this again.");
  const { url, secret_key, next_admin_token } = record.content;
  const secrets: { GATEHOUSE_SECRET_KEY?: string; GATEHOUSE_ADMIN_TOKEN?: string } = {};
  if (!existing.includes("GATEHOUSE_SECRET_KEY")) secrets.GATEHOUSE_SECRET_KEY = secret_key ?? newSecretKey();
  if (resetAdmin) secrets.GATEHOUSE_ADMIN_TOKEN = next_admin_token ?? newAdminToken();
  else if (!existing.includes("GATEHOUSE_ADMIN_TOKEN"))
    secrets.GATEHOUSE_ADMIN_TOKEN = exportedAdminToken(url) ?? next_admin_token ?? newAdminToken();

  record.save({
    secret_key: secrets.GATEHOUSE_SECRET_KEY ?? secret_key,
    next_admin_token: secrets.GATEHOUSE_ADMIN_TOKEN ?? next_admin_token,
  });
  const names = Object.keys(secrets);
  tell(names.length > 0 ? `Setting ${names.join(" and ")}.` : "Keeping the secrets that the Worker has.");
  if (names.length > 0) await cloudflare.putSecrets(secrets);
  return secrets.GATEHOUSE_ADMIN_TOKEN !== undefined;
}

/** An admin token that the gateway accepts, if this machine has one. A new one now takes the old one's place. */
export async function confirmAdmin(
  record: DeploymentRecord,
  isJustSet: boolean,
): Promise<string | undefined> {
  const { url, tokens, next_admin_token: next } = record.content;
  const works = (token: string): Promise<boolean> => isAccepted(new Api({ url, token }));
  if (next !== undefined) {
    if (isJustSet) await onceSpread(() => new Api({ url, token: next }).send("GET /v1/me", TokenStatus));
    if (isJustSet || (await works(next))) {
      record.save({ tokens: { ...tokens, admin: next }, next_admin_token: undefined });
      return next;
    }
    tell("An earlier run made a new admin token but did not set it. To finish that, add --reset-admin.");
  }
  for (const token of [
    tokens.admin,
    readLogins(stateFolder()).tokens[url]?.admin,
    exportedTokensFor(url).admin,
  ])
    if (token !== undefined && (await works(token))) return token;
  return undefined;
}

export function newSecretKey(): string {
  return randomText(52);
}

function newAdminToken(): string {
  return `gth_${randomText(40)}`;
}

/** For a machine that keeps no state, such as a CI job, which would lose a token that was made for it. */
function exportedAdminToken(url: string): string | undefined {
  const token = exportedTokensFor(url).admin;
  if (token === undefined) return undefined;
  if (token.length < MIN_SECRET_LENGTH)
    throw new UsageError(
      `GATEHOUSE_ADMIN_TOKEN needs ${MIN_SECRET_LENGTH} characters or more. Unset it to have one made.`,
    );
  tell("The admin token will be the one in GATEHOUSE_ADMIN_TOKEN.");
  return token;
}
