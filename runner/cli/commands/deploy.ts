import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { print, tell } from "../../terminal/output.ts";
import { JSON_FLAG, type JsonFlag, printResult } from "../listing.ts";
import { Cloudflare } from "./deploy/cloudflare.ts";
import { offerCopy } from "./deploy/copy.ts";
import { prepareDatabase } from "./deploy/database.ts";
import { logIn } from "./deploy/log-in.ts";
import { DeploymentRecord, withDeployLock } from "./deploy/record.ts";
import { rotateKey } from "./deploy/rotate-key.ts";
import { confirmAdmin, setSecrets } from "./deploy/secrets.ts";
import { waitForHealth } from "./deploy/wait.ts";
import { withWrangler } from "./deploy/wrangler.ts";
import { warnOfOverrides } from "./login/overrides.ts";

interface Flags extends JsonFlag {
  name: string;
  dryRun?: boolean;
  resetAdmin?: boolean;
  copy?: boolean;
}

export function define(command: Command): void {
  command
    .option("--name <name>", "of the Worker and its database", workerName, "gatehouse")
    .option("--dry-run", "check the bundle and list the steps, without contacting Cloudflare")
    .option("--reset-admin", "replace the admin token, so that the old one stops working")
    .option("--copy", "copy the embedded gateway's providers, models and policies without asking")
    .option("--no-copy", "do not offer to")
    .option(...JSON_FLAG)
    .addHelpText("after", "\nIt uses wrangler's login, or CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID.")
    .action((flags: Flags) =>
      withWrangler((wrangler) => {
        const cloudflare = new Cloudflare(wrangler, flags.name);
        return flags.dryRun
          ? rehearse(cloudflare, flags)
          : withDeployLock(stateFolder(), () => deploy(cloudflare, flags));
      }),
    );
  command
    .command("rotate-key")
    .description("Replace GATEHOUSE_SECRET_KEY on the deployment that you are logged in to")
    .action(async () => {
      if (Object.keys(command.opts()).some((flag) => command.getOptionValueSource(flag) === "cli")) {
        throw new UsageError(
          "rotate-key takes no flags, and works on the gateway that you are logged in to. Nothing was changed.",
        );
      }
      print(await withDeployLock(stateFolder(), rotateKey));
    });
}

/** Each step finds what an earlier run left, so this is also how to upgrade, and to finish after an interruption. */
async function deploy(cloudflare: Cloudflare, flags: Flags): Promise<void> {
  const home = stateFolder();
  const { id: database_id, secrets } = await prepareDatabase(cloudflare);
  tell(`Uploading the Worker ${flags.name}.`);
  const url = await cloudflare.upload(database_id);

  const record = new DeploymentRecord(home, { url, name: flags.name, database_id });
  const isNewAdmin = await setSecrets(cloudflare, record, { ...flags, listed: secrets });
  tell(`Waiting for ${url}/health.`);
  await waitForHealth(url);
  const admin = await confirmAdmin(record, isNewAdmin);

  if (admin === undefined) {
    tell(
      `This machine has no admin token for it, so it is not logged in. Give it one with ${hint("login", url)}, or deploy with --reset-admin.`,
    );
  } else {
    const tokens = await logIn(home, record, admin);
    tell(`Logged in. The deployment's secrets are in ${record.path}: back that file up.`);
    warnOfOverrides(url, tokens);
    await offerCopy(record, admin, flags.copy);
    tell(`To add a teammate: ${hint("tokens", "invite", "NAME", "--budget", "50", "--period", "monthly")}`);
  }
  printResult(
    { url, name: flags.name, database_id, logged_in: admin !== undefined },
    flags,
    `Deployed ${url}`,
  );
}

async function rehearse(cloudflare: Cloudflare, flags: Flags): Promise<void> {
  await cloudflare.checkBundle();
  const steps = [
    `Find or create the D1 database ${flags.name}, and apply the migrations that it lacks`,
    `Upload the Worker ${flags.name}`,
    flags.resetAdmin
      ? "Replace GATEHOUSE_ADMIN_TOKEN, and set GATEHOUSE_SECRET_KEY if it is missing"
      : "Set GATEHOUSE_ADMIN_TOKEN and GATEHOUSE_SECRET_KEY, where they are missing",
    `Check /health, and log in with credentials saved in ${stateFolder()}`,
    ...(flags.copy === false
      ? []
      : [`${flags.copy ? "Copy" : "Offer to copy"} the embedded gateway's providers, models and policies`]),
  ];
  const lines = steps.map((step, index) => `  ${index + 1}. ${step}`);
  printResult(
    { dry_run: true, steps },
    flags,
    [
      "Dry run: wrangler accepts the bundle, and Cloudflare was not contacted. A deployment would:",
      ...lines,
    ].join("\n"),
  );
}

function workerName(text: string): string {
  if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(text)) return text;
  throw new InvalidArgumentError(
    "Use up to 63 lower-case letters, digits and dashes, with no dash at either end.",
  );
}
