import { parseDocument } from "yaml";
import { firstLine } from "../../../shared/first-line.ts";

export interface Note {
  /** Each value is on one line. */
  fields: ReadonlyMap<string, string>;
  body: string;
}

/** Splits Markdown from the YAML between two `---` lines at its top, if there is any. */
export function splitFrontMatter(text: string): Note {
  const [whole = "", head = ""] = /^---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  return { fields: fieldsOf(head), body: text.slice(whole.length).trim() };
}

/** Its own, or else its first line. */
export function descriptionOf({ fields, body }: Note): string {
  return fields.get("description") || oneLine(firstLine(body).replace(/^#+/, ""));
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** People write `description: Use when: …` and `argument-hint: [file]`, so what is no YAML string is taken as written. */
function fieldsOf(head: string): Map<string, string> {
  // Field by field, so that one fault does not cost the others.
  const written = head.matchAll(/(?<![^\n])([\w-]+):([^\n]*(?:\n(?:[ \t][^\n]*|(?![^\n])))*)/g);
  return new Map(
    Array.from(written, ([whole, key = "", raw = ""]) => {
      const document = parseDocument(whole, { schema: "failsafe" });
      const value = document.errors.length === 0 ? document.get(key) : undefined;
      return [key.toLowerCase(), oneLine(typeof value === "string" ? value : raw)];
    }),
  );
}
