import { formatUsd } from "../../../../shared/money.ts";
import { Health } from "../../../../shared/wire/operations.ts";
import { TokenStatus } from "../../../../shared/wire/tokens.ts";
import { Api } from "../../../client/api.ts";
import { apiAs, type Connection } from "../../../client/connection.ts";
import { skewWith } from "../../../client/skew.ts";
import { hint } from "../../../config/hints.ts";
import { configuredModel, pickDefault, whyNoDefault } from "../../model-choice/choose-model.ts";
import { openSession } from "../../session.ts";
import { type Diagnosis, diagnose, type Finding } from "./diagnosis.ts";

/** The gateway, the token and the model. Each needs the one before it. */
export async function checkGateway(workspace: string, config: Diagnosis): Promise<Diagnosis[]> {
  const session = openSession();
  // Opening it fails over this machine's own files and settings, with an error that says what to do.
  const opened = await diagnose("gateway", () => session.then(({ url }) => ({ status: "ok", detail: url })), {
    status: "failed",
  });
  const gateway =
    opened.status === "failed"
      ? opened
      : await diagnose("gateway", () => session.then(checkHealth), {
          status: "failed",
          fix: `Check GATEHOUSE_URL or your login. With neither, the embedded gateway is used: ${hint("gateway", "status")}`,
        });
  const token = await diagnose(
    "token",
    () => session.then(checkToken),
    { status: "failed", fix: `Set GATEHOUSE_TOKEN to a live agent token, or run: ${hint("login", "URL")}` },
    [gateway],
  );
  const model = await diagnose(
    "model",
    async () => checkModel(await session, workspace),
    { status: "failed", fix: `Name one of those that this lists: ${hint("models")}` },
    [gateway, token, config],
  );
  return [gateway, token, model];
}

async function checkHealth({ url, embedded }: Connection): Promise<Finding> {
  const { version } = await new Api({ url, token: "none" }).send("GET /health", Health, {
    timeoutMs: 15_000,
  });
  const detail = embedded ? `${url} (embedded)` : url;
  const skew = skewWith(version);
  return skew
    ? { status: "warning", detail: `${detail}. ${skew.versions}`, fix: skew.fix }
    : { status: "ok", detail };
}

async function checkToken(connection: Connection): Promise<Finding> {
  const { id, name, role, budget_usd, spent_usd } = await apiAs(connection, "agent").send(
    "GET /v1/me",
    TokenStatus,
  );
  if (role !== "agent") throw new Error(`"${name}" is an ${role} token, and a run needs an agent's.`);
  if (budget_usd === null) return { status: "ok", detail: `"${name}", with no budget` };
  const detail = `"${name}" has spent ${formatUsd(spent_usd)} of ${formatUsd(budget_usd)}`;
  if (spent_usd < budget_usd) return { status: "ok", detail };
  return {
    status: "failed",
    detail,
    fix: `An admin can raise it: ${hint("tokens", "update", id, "--budget", "USD")}`,
  };
}

/** It makes no call to the model, which could cost money. */
async function checkModel(connection: Connection, workspace: string): Promise<Finding> {
  const model = (await configuredModel(connection, workspace)) ?? (await pickDefault(connection));
  if (!model)
    return { status: "failed", detail: "There is none to use.", fix: await whyNoDefault(connection) };
  return { status: "ok", detail: `${model.id} is listed. To call it: ${hint("models", "test", model.id)}` };
}
