import { relative, resolve } from "node:path";
import { skill } from "../../shared/capabilities.ts";
import { didYouMean } from "../../shared/suggest.ts";
import { Library } from "../context/knowledge/library.ts";
import { findSkills, type Skill } from "../context/knowledge/skills.ts";
import { bytesAllowed, linesWithin } from "../context/window-share.ts";
import { defineTool, ToolError } from "../loop/tool.ts";
import { BODY_BYTES, shorten } from "../tools/clip.ts";
import { isInside } from "../workspace/bounds.ts";
import type { Extension, Place } from "./extension.ts";
import { atOriginal } from "./original.ts";

const HEADING = "# Skills\nWhen one fits the task, load it with the skill tool and follow it.";
const DESCRIPTION_BYTES = { least: 60, most: 1024 };

export function openSkills(given: Place): Extension {
  const place = atOriginal(given);
  const library = new Library(place);
  const skills = findSkills(library);
  if (skills.length === 0) return {};

  const tool = defineTool(skill, async ({ name, file }) => {
    const found = skills.find((candidate) => candidate.name === name);
    if (found === undefined) {
      const names = skills.map((candidate) => candidate.name);
      throw new ToolError(`There is no such skill.${didYouMean(name, names)}`);
    }
    const text = file ? fileOf(found, file, library) : whereabouts(found, place) + found.body;
    if (Buffer.byteLength(text) <= BODY_BYTES) return { ok: true, content: text };
    return { ok: true, content: `${shorten(text, BODY_BYTES)}\n[The rest is too long to load.]` };
  });
  return { tools: [tool], prompt: (window) => listing(skills, place, window) };
}

/** Descriptions are cut short before any skill is left out. */
function listing(skills: Skill[], { notify }: Place, window: number): string {
  const bytes = bytesAllowed("skills", window);
  const each = ({ name, description }: Skill): string => {
    const room = Math.floor(bytes / skills.length) - Buffer.byteLength(`- ${name}: …\n`);
    return `- ${name}: ${shorten(description, Math.min(Math.max(room, DESCRIPTION_BYTES.least), DESCRIPTION_BYTES.most))}`;
  };
  const shown = linesWithin(skills.map(each), bytes);
  if (shown.length < skills.length)
    notify(
      `Only ${shown.length} of ${skills.length} skills fit the window. The others load if you name them.`,
    );
  return [HEADING, ...shown].join("\n");
}

/** So that its scripts can be run. */
function whereabouts({ folder }: Skill, { workspace }: Place): string {
  return isInside(workspace, folder) ? `[Its files are in ${relative(workspace, folder)}/]\n` : "";
}

function fileOf({ folder }: Skill, file: string, library: Library): string {
  const path = resolve(folder, file);
  const text = isInside(folder, path) && !path.includes("\0") ? library.read(path) : undefined;
  if (text === undefined) throw new ToolError("The skill has no such file. Give a path within its folder.");
  return text;
}
