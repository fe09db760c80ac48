import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { Name } from "../../../../shared/wire/fields.ts";
import { apiAs } from "../../../client/connection.ts";
import { systemCodeOf, UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";
import { stateFolder } from "../../../config/home.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { findRemoteUrl } from "../../../embedded/connect.ts";
import { findHost } from "../../../embedded/host-record.ts";
import { parseHubName, withoutPart } from "../../../embedded/local-models/choose-files.ts";
import { download } from "../../../embedded/local-models/download.ts";
import { inspectGguf } from "../../../embedded/local-models/gguf.ts";
import { findOnHub, type HubFile } from "../../../embedded/local-models/hub.ts";
import { findLlamaServer } from "../../../embedded/local-models/program.ts";
import { modelsPath, savePulled } from "../../../embedded/local-models/pulled.ts";
import { registerPulled } from "../../../embedded/local-models/register.ts";
import { downloadProgress } from "../../../terminal/download-progress.ts";
import { print, printJson, tell } from "../../../terminal/output.ts";
import { wholeNumber } from "../../flags.ts";
import { JSON_FLAG } from "../../listing.ts";
import { openConnection } from "../../session.ts";

const DEFAULT_MODEL = "unsloth/Qwen3.5-4B-GGUF:Q4_K_M";

/** Memory grows with the window, and many models are trained for more than a laptop can hold. */
const DEFAULT_WINDOW = 32_768;

interface Flags {
  id?: string;
  context?: number;
  chatTemplate?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument(
      "[name]",
      "a GGUF file, or owner/repo, owner/repo:QUANT or owner/repo/file.gguf on Hugging Face",
      DEFAULT_MODEL,
    )
    .option("--id <id>", "the model's id (default: from the file's name)", parseId)
    .option(
      "--context <tokens>",
      `its window (default: what it was trained for, up to ${DEFAULT_WINDOW})`,
      wholeNumber,
    )
    .option("--chat-template <file>", "a Jinja template to use in place of the model's own")
    .option(...JSON_FLAG)
    .action(pull);
}

async function pull(name: string, flags: Flags): Promise<void> {
  const home = stateFolder();
  // Whatever can be refused is refused before gigabytes are downloaded.
  if (findRemoteUrl(home) !== undefined) {
    throw new UsageError(
      "A pulled model is served by the embedded gateway. Unset GATEHOUSE_URL, or log out, to use that.",
    );
  }
  const program = findLlamaServer();
  const template = flags.chatTemplate === undefined ? undefined : readTemplate(flags.chatTemplate);
  const weights = await obtainWeights(home, name);
  const { trainedWindow, chatTemplate } = await inspectGguf(weights);
  const context_window = flags.context ?? Math.min(trainedWindow, DEFAULT_WINDOW);
  if (context_window > trainedWindow) {
    throw new UsageError(
      `This model was trained for ${trainedWindow} tokens. Give --context no more than that.`,
    );
  }

  const connection = await openConnection();
  const host = findHost(home);
  if (!host) throw new UsageError("The embedded gateway has just stopped. Run the same command again.");
  const pulled = { id: flags.id ?? idFor(weights), weights, context_window, program };
  savePulled(home, pulled, template);
  const model = await registerPulled(apiAs(connection, "admin"), host.front, pulled);

  if (!/tool/.test(template ?? chatTemplate)) {
    tell(
      "Its chat template does not mention tools, so it may never call one. --chat-template gives it another.",
    );
  }
  if (flags.json) printJson(model);
  else
    print(
      `${model.id} is ready, with a window of ${context_window} tokens. To use it: ${hint("run", "-m", model.id, "TASK")}`,
    );
}

/** A file of the user's is served from where it is, not copied. */
async function obtainWeights(home: string, name: string): Promise<string> {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return resolve(name);
  const hubName = parseHubName(name);
  if (!hubName || /\.gguf$/i.test(hubName.repo)) {
    throw new UsageError(
      `There is no file ${name}. Give a GGUF file, or a Hugging Face name such as ${DEFAULT_MODEL}.`,
    );
  }
  const [first, ...otherParts] = await findOnHub(hubName);
  const weights = await downloadInView(home, first);
  for (const part of otherParts) await downloadInView(home, part);
  return weights;
}

async function downloadInView(home: string, file: HubFile): Promise<string> {
  if (file.sha256 === undefined)
    tell(`The hub publishes no SHA-256 for ${file.path}, so it cannot be checked.`);
  const progress = downloadProgress(file.path, file.size);
  return download(file, modelsPath(home, file.repo), progress.show).finally(progress.end);
}

function readTemplate(path: string): string {
  let text: string;
  try {
    text = decodeSavedText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`Cannot read the chat template ${path} (${systemCodeOf(error)}). Check the path.`);
  }
  if (/\{[{%]/.test(text)) return text;
  throw new UsageError(`${path} is not a Jinja template. Check the path.`);
}

function idFor(weights: string): string {
  const words = withoutPart(basename(weights))
    .toLowerCase()
    .replace(/\.gguf$/, "")
    .match(/\w[\w.]*/g);
  return words?.join("-").slice(0, 100) ?? "local";
}

function parseId(text: string): string {
  if (Name.safeParse(text).success) return text;
  throw new InvalidArgumentError("Use letters, digits and . _ : / @ + -, with no spaces.");
}
