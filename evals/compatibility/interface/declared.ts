import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { EXIT_CODE_OF } from "../../../runner/cli/commands/improve.ts";
import { EXIT_CODES } from "../../../runner/cli/running/conduct.ts";
import { installation } from "../../../runner/config/installation.ts";
import { Config, PROJECT_KEYS } from "../../../runner/config/schema.ts";
import { CTRL_C_EXIT_CODE } from "../../../runner/config/stop-signals.ts";
import { LaterEvent, RunStarted } from "../../../runner/journal/events.ts";
import { TaskFile } from "../../../runner/workflows/eval/task.ts";
import { HOSTED_PROVIDERS } from "../../../shared/catalog/providers.ts";
import { Notice } from "../../../shared/wire/webhooks.ts";
import { readReference } from "../../support/reference.ts";
import { commandsOf } from "./commands.ts";
import { routesOf } from "./routes.ts";
import { joinSnapshots, objectOf, type Snapshot, snapshotOf } from "./snapshot.ts";

/** All of the interface that a schema or a table declares. */
export async function declaredInterface(gateway: { url: string }): Promise<Snapshot> {
  const input = (schema: z.ZodType) => z.toJSONSchema(schema, { io: "input" });
  const rest = snapshotOf({
    takes: {
      "config.toml": input(Config),
      "The keys of a project's config.toml": { enum: PROJECT_KEYS },
      "task.toml": input(TaskFile),
      "The environment": { enum: variables() },
    },
    gives: {
      "--events": z.toJSONSchema(z.union([RunStarted, ...LaterEvent.options])),
      "A webhook's body": z.toJSONSchema(Notice),
      "A run's exit code": exitCodes({ ...EXIT_CODES, ctrl_c: CTRL_C_EXIT_CODE }),
      "improve's exit code": exitCodes(EXIT_CODE_OF),
    },
  });
  return joinSnapshots(routesOf(await readReference(gateway)), await commandsOf(), rest);
}

/** Those that the built code reads or keeps as a name, and not those that only a message mentions. */
function variables(): string[] {
  const bundles = [installation.workerBundle, join(dirname(installation.command), "runner.js")];
  const code = bundles.map((path) => readFileSync(path, "utf8").replaceAll("\\\n", "")).join("\n");
  const own =
    code.match(/(?<=[."{,])GATEHOUSE_[A-Z_]*[A-Z](?![\w ])|(?<=env\.)(?:GATEHOUSE|HF)_[A-Z_]+/g) ?? [];
  const providers = Object.values(HOSTED_PROVIDERS).flatMap(({ keyVariables, accountVariable = [] }) =>
    keyVariables.concat(accountVariable),
  );
  return [...new Set([...own, ...providers])];
}

function exitCodes(table: Record<string, number>): object {
  return objectOf(
    Object.entries(table).map(([name, code]) => ({ name, schema: { const: code }, required: true })),
  );
}
