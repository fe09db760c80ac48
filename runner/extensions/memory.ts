import { remember } from "../../shared/capabilities.ts";
import { maskSecrets } from "../../shared/mask.ts";
import { addToMemory, memoryPath, readMemory } from "../context/knowledge/memory.ts";
import { bytesAllowed, linesWithin } from "../context/window-share.ts";
import { defineTool, ToolError } from "../loop/tool.ts";
import type { Extension, Place } from "./extension.ts";

const HEADING = "# Memory\nNotes from earlier work on this project. They may be out of date.";
const LONGEST_FACT = 400;

export function openMemory(place: Place): Extension {
  const tool = defineTool(remember, async ({ fact }) => {
    if (fact.length > LONGEST_FACT) throw new ToolError(`Say it in ${LONGEST_FACT} characters or fewer.`);
    // Every later run is shown it, so the user must see it go in.
    place.notify(`Remembered in ${memoryPath(place)}: ${addToMemory(place, fact)}`);
    return { ok: true, content: "Saved." };
  });
  return { tools: [tool], prompt: (window) => recall(place, window) };
}

/** The newest notes that fit. */
function recall(place: Place, window: number): string {
  const text = readMemory(place);
  if (text === "") return "";
  const lines = maskSecrets(text).split("\n");
  const shown = linesWithin(lines.toReversed(), bytesAllowed("memory", window)).reverse();
  if (shown.length < lines.length)
    place.notify(`Only the last ${shown.length} lines of ${memoryPath(place)} fit the window. Shorten it.`);
  return [HEADING, ...shown].join("\n");
}
