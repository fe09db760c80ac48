import type { Extension } from "../extensions/extension.ts";
import type { RunState } from "../journal/state.ts";
import { CODER } from "./role.ts";
import type { Stint } from "./stint.ts";

/** The role's prompt, and then each extension's part, cut to the model's window. */
export function systemMessage({ settings, role = CODER }: Stint, extensions: readonly Extension[]): string {
  const parts = extensions.flatMap(({ prompt }) => prompt?.(settings.window) || []);
  return [role.prompt(settings), ...parts].join("\n\n");
}

/** No compaction shortens the system message, so one that was made for a large window could fill a small one. */
export function shorterSystemMessage(
  earlier: RunState,
  stint: Stint,
  extensions: readonly Extension[],
): string | undefined {
  if (stint.settings.window >= earlier.settings.window) return undefined;
  const system = systemMessage(stint, extensions);
  return system.length < earlier.start.system.length ? system : undefined;
}
