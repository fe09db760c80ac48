import { type Command, Option } from "commander";
import type { Model } from "../../../../shared/wire/models.ts";
import { apiAs } from "../../../client/connection.ts";
import { stateFolder } from "../../../config/home.ts";
import { CTRL_C_EXIT_CODE, stopSignal, withDeadline } from "../../../config/stop-signals.ts";
import { print, printJson, tell } from "../../../terminal/output.ts";
import type { RoleName } from "../../../workflows/scribe/desk.ts";
import { type Commission, scribe } from "../../../workflows/scribe/scribe.ts";
import { seconds, usd, wholeNumber } from "../../flags.ts";
import { chooseModel } from "../../model-choice/choose-model.ts";
import { EXIT_CODES } from "../../running/conduct.ts";
import { openSession } from "../../session.ts";
import { showProgress } from "./progress.ts";
import { aboutGuide, type GuideFlags, pathsOf, renderReport } from "./status.ts";

interface WriteFlags extends GuideFlags, Partial<Record<RoleName | "model", string>> {
  maxCost?: number;
  maxTime?: number;
  maxSteps: number;
  force?: boolean;
  more?: boolean;
  fresh?: boolean;
}

const STEPS_A_RUN = 40;

export function defineWrite(parent: Command): void {
  aboutGuide(parent.command("write", { isDefault: true }))
    .description("Write the guide, go on with it, or bring it up to date (the default)")
    .option("-m, --model <id>", "for each role that has none of its own")
    .option("--explorer <id>", "reads the code and takes notes; most of the tokens are its")
    .option("--writer <id>", "writes from the notes")
    .option("--critic <id>", "lists doubtful claims")
    .option("--arbiter <id>", "rules on them")
    .option("--max-cost <usd>", "the most that this command may spend", usd)
    .option("--max-time <seconds>", "stop after this long", seconds)
    .option("--max-steps <n>", "for one round, section or ruling", wholeNumber, STEPS_A_RUN)
    .option("--more", "explore further, as after a limit on cost")
    .addOption(new Option("--fresh", "throw the notes away, and start again").conflicts("more"))
    .option("--force", "replace a guide that scribe did not write, or that was edited")
    .action(write);
}

async function write(folder: string | undefined, flags: WriteFlags): Promise<void> {
  const paths = pathsOf(folder, flags);
  const stop = stopSignal();
  const { report, halted } = await scribe({
    paths,
    home: stateFolder(),
    connect: () => connect(flags, paths.root),
    maxCostUsd: flags.maxCost,
    maxSteps: flags.maxSteps,
    signal: withDeadline(stop, flags.maxTime),
    force: flags.force ?? false,
    from: flags.fresh ? "nothing" : flags.more ? "exploring" : "notes",
    observe: showProgress(process.stderr),
    tell,
  });

  if (flags.json)
    printJson({ guide: halted ? null : paths.guide, reason: halted?.reason ?? null, ...report });
  else print(renderReport(report));
  tell(
    halted
      ? `${halted.reason} The notes are saved, and the same command${flags.fresh ? " without --fresh" : ""} goes on from them.`
      : `The guide is ${paths.guide}`,
  );
  if (halted) process.exitCode = stop.reason === "SIGINT" ? CTRL_C_EXIT_CODE : EXIT_CODES.incomplete;
}

async function connect(flags: WriteFlags, workspace: string): ReturnType<Commission["connect"]> {
  const connection = await openSession();
  let usual: Model | undefined;
  const modelOf = async (role: RoleName): Promise<Model> => {
    if (flags[role]) return chooseModel(connection, flags[role]);
    usual ??= await chooseModel(connection, flags.model, workspace);
    return usual;
  };
  const models = {
    explorer: await modelOf("explorer"),
    writer: await modelOf("writer"),
    critic: await modelOf("critic"),
    arbiter: await modelOf("arbiter"),
  };
  return { api: apiAs(connection, "agent"), models };
}
