import { loadConfig } from "../../config/config.ts";
import type { Extension, Place } from "../../extensions/extension.ts";
import { bytesAllowed, linesWithin } from "../window-share.ts";
import { type RankedFile, rankFiles } from "./rank.ts";
import { survey } from "./survey.ts";

const HEADING = "# Map\nThe most used files, with names that they define. There may be more.";
const NAMES_A_FILE = 6;

export function openMap(place: Place): Extension {
  return {
    prompt(window) {
      // Either may turn it off: a repository cannot send what the user chose to keep back.
      if (loadConfig(place).layers.some(({ values }) => values.map === false)) return "";
      return drawMap(rankFiles(survey(place)), bytesAllowed("map", window));
    },
  };
}

function drawMap(files: RankedFile[], bytes: number): string {
  const lines = files.map(({ path, names }) => `${path}: ${names.slice(0, NAMES_A_FILE).join(", ")}`);
  const shown = linesWithin(lines, bytes - HEADING.length);
  return shown.length > 0 ? [HEADING, ...shown].join("\n") : "";
}
