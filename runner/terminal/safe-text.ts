import { exactText, JOINERS, spell, UNSEEN } from "../../shared/unseen.ts";

/** Prose or output from a model or a tool, with nothing in it that a terminal would act on. */
export function safeText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSEEN, (character) => (JOINERS.includes(character) ? character : spell(character)));
}

/** For a table cell or a progress line. */
export function safeLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const characters = [...exactText(text).replaceAll("\n", "\\n").replaceAll("\t", " ")];
  return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : characters.join("");
}
