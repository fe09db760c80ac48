import type { Action } from "../../../shared/wire/actions.ts";
import type { Receipt } from "../../agent/receipt.ts";
import type { Stint } from "../../agent/stint.ts";
import { apiAs } from "../../client/connection.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { stateFolder } from "../../config/home.ts";
import type { RunSettings } from "../../journal/events.ts";
import { Progress } from "../../terminal/progress.ts";
import { isReadOnly } from "../../verify/choose-checks.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { openSession } from "../session.ts";
import { chooseApprover } from "./approver.ts";
import { conduct } from "./conduct.ts";
import { configured } from "./configured.ts";
import { contractOf } from "./contract.ts";
import type { RunFlags } from "./flags.ts";
import { tellNextSteps } from "./next-steps.ts";

interface Launch {
  workspace: string;
  flags: RunFlags;
  /** Where a run that is resumed had got to. */
  earlier?: { start: { settings: RunSettings }; settings: RunSettings; unanswered: readonly Action[] };
}

const ONLY_READS =
  "This investigation can only read and search. To let it run the code or use the browser, start it with a --check.";

/** What `run` and `resume` have in common: from the user's flags and gateway to the receipt and what to do next. */
export async function launch(
  { workspace, flags: given, earlier }: Launch,
  work: (stint: Stint) => Promise<Receipt>,
): Promise<void> {
  // A run keeps the cost limit that it has, unless a flag replaces it.
  const flags = { ...configured(given, workspace), ...(earlier && { maxCost: given.maxCost }) };
  const contract = contractOf(flags, earlier);
  const connection = await openSession();
  const api = apiAs(connection, "agent");
  const approver = await chooseApprover(connection, flags);
  const model = await chooseModel(connection, flags.model ?? earlier?.settings.model, workspace);
  const sandbox = flags.sandbox !== false && earlier?.settings.sandbox !== false;
  const settings = {
    ...earlier?.settings,
    ...contract,
    ...modelSettings(model),
    sandbox,
  };
  const progress = new Progress(process.stderr);
  if (isReadOnly(settings)) progress.line(ONLY_READS);
  progress.expect(earlier?.unanswered ?? []);
  const receipt = await conduct(
    { api, home: stateFolder(), workspace, settings, approver, flags, progress },
    work,
  );
  await tellNextSteps(receipt, { connection, settings });
}
