import { countOf } from "../../../../shared/figures.ts";
import { hashText } from "../../../../shared/hash.ts";
import { PublicKey } from "../../../../shared/wire/checkpoint.ts";
import { Resealing } from "../../../../shared/wire/operations.ts";
import { TokenStatus } from "../../../../shared/wire/tokens.ts";
import { type Api, GatewayError } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";
import { stateFolder } from "../../../config/home.ts";
import { findRemoteUrl } from "../../../embedded/connect.ts";
import { tell } from "../../../terminal/output.ts";
import { openApi } from "../../session.ts";
import { Cloudflare } from "./cloudflare.ts";
import { DeploymentRecord, readDeployment } from "./record.ts";
import { newSecretKey } from "./secrets.ts";
import { onceSpread } from "./wait.ts";
import { withWrangler } from "./wrangler.ts";

/** Replaces the secret key of the current gateway, and says what came of it. */
export async function rotateKey(): Promise<string> {
  const home = stateFolder();
  const url = findRemoteUrl(home);
  const deployment = url === undefined ? undefined : readDeployment(home, url);
  if (deployment === undefined)
    throw new UsageError(
      `You are not using a gateway that this machine has deployed. First run: ${hint("deploy")}`,
    );
  const admin = await openApi("admin");
  await admin.send("GET /v1/me", TokenStatus);

  const record = new DeploymentRecord(home, deployment);
  const { resealed, unreadable, old_public_key, new_public_key } = await withWrangler((wrangler) =>
    replaceKey(new Cloudflare(wrangler, deployment.name), record, admin),
  );
  for (const name of unreadable) tell(`The secret of ${name} was already unreadable. Add it again.`);
  return [
    `Resealed ${countOf(resealed, "secret")} under a new key, which is in ${record.path}.`,
    `The ledger's public key is now ${new_public_key}.`,
    ...(old_public_key === new_public_key ? [] : [`Earlier exports verify with --key ${old_public_key}.`]),
  ].join("\n");
}

/** After any step the Worker holds a key for every stored secret, and a new run can go on from there. */
async function replaceKey(cloudflare: Cloudflare, record: DeploymentRecord, admin: Api): Promise<Resealing> {
  const { url, database_id, next_secret_key } = record.content;
  if ((await cloudflare.findDatabase()) !== database_id)
    throw new UsageError(`${url} is not in the account that wrangler is using. Set CLOUDFLARE_ACCOUNT_ID.`);
  const isUnderWay = (await cloudflare.secretNames())?.includes("GATEHOUSE_NEXT_SECRET_KEY");
  if (isUnderWay && next_secret_key === undefined)
    throw new UsageError(
      "Another machine has begun to rotate the key. Finish there, since only it has the new one.",
    );

  const key = next_secret_key ?? newSecretKey();
  record.save({ next_secret_key: key });
  tell("Giving the Worker the new key beside the old.");
  if (!isUnderWay) await cloudflare.putSecrets({ GATEHOUSE_NEXT_SECRET_KEY: key });
  tell("Resealing providers' keys and capabilities' secrets.");
  const body = { key_hash: hashText(key) };
  const resealing = await onceSpread(() => admin.send("POST /v1/secrets/reseal", Resealing, { body }));

  tell("Retiring the old key.");
  await cloudflare.putSecrets({ GATEHOUSE_SECRET_KEY: key });
  // The last way to open anything must not go on wrangler's word alone.
  await onceSpread(() => requireSigningKey(admin, resealing.new_public_key));
  await cloudflare.deleteSecret("GATEHOUSE_NEXT_SECRET_KEY");
  record.save({ secret_key: key, next_secret_key: undefined });
  return resealing;
}

async function requireSigningKey(admin: Api, expected: string): Promise<void> {
  const { public_key } = await admin.send("GET /v1/ledger/key", PublicKey);
  if (public_key !== expected)
    throw new GatewayError({ code: "conflict", message: "The Worker still has the old key." });
}
