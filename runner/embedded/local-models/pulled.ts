import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { hashText } from "../../../shared/hash.ts";
import { readStateFile, writeStateFile } from "../../machine/state-file.ts";
import { writePrivately } from "../../workspace/atomic-write.ts";

/** How to serve a model that was pulled. It is on disk, not in the gateway, so no API call can name a program. */
const PulledModel = z.object({
  id: z.string(),
  weights: z.string(),
  context_window: z.int(),
  chat_template_file: z.string().optional(),
  /** The llama-server that the user had then. The host's own PATH may be from another shell. */
  program: z.string(),
});
export type PulledModel = z.infer<typeof PulledModel>;

export function modelsPath(home: string, ...names: string[]): string {
  return join(home, "models", ...names);
}

export function readPulled(home: string, id: string): PulledModel | undefined {
  return readStateFile(recordPath(home, id), PulledModel);
}

/** Keeps a copy of the template, named for its content so that a changed one makes a changed record. */
export function savePulled(home: string, model: PulledModel, chatTemplate: string | undefined): void {
  mkdirSync(modelsPath(home), { recursive: true, mode: 0o700 });
  const chat_template_file = chatTemplate && modelsPath(home, `${shortHash(chatTemplate)}.jinja`);
  if (chat_template_file) writePrivately(chat_template_file, chatTemplate);
  writeStateFile(recordPath(home, model.id), { ...model, chat_template_file });
}

/** An id may hold slashes, and differ from another only in case. */
function recordPath(home: string, id: string): string {
  return modelsPath(home, `${shortHash(id)}.json`);
}

function shortHash(text: string): string {
  return hashText(text).slice(0, 16);
}
