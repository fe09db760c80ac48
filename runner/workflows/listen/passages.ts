import type { Speech } from "../../journal/speech.ts";

export const NOTE_MARK = "Note to self:";

/** About fifteen words. Letters are counted, since not every language has spaces. */
const SUBSTANTIAL_LETTERS = 70;

/** A note runs from its mark to the end of the text that it is in. */
const NOTE = /^[ \t*_>#([-]*note to (?:my)?self\b[\s\S]*/im;

/** What the model wrote at some length, did not mark as a note, and has not sent. Each is its exact text. */
export function unsentPassages({ written, sent }: Speech): string[] {
  const seen = sent.map(lettersOf).join("");
  const passages = written.map((text) =>
    withoutNote(text)
      .split(/\n\s*\n/)
      .filter((paragraph) => !seen.includes(lettersOf(paragraph)))
      .join("\n\n"),
  );
  return withoutRepeats(passages.filter((passage) => lettersOf(passage).length >= SUBSTANTIAL_LETTERS));
}

/** What the harness has to send for a model that has stopped. `answer` is its final text. */
export function owedText(speech: Speech, answer: string | null): string[] {
  const { sent, undelivered = "" } = speech;
  if (sent.length > 0) return withoutRepeats([undelivered]);
  return withoutRepeats([...unsentPassages(speech), undelivered, withoutNote(answer ?? "")]);
}

function withoutNote(text: string): string {
  return text.replace(NOTE, "").trim();
}

function withoutRepeats(texts: string[]): string[] {
  return [...new Map(texts.filter(Boolean).map((text) => [lettersOf(text), text])).values()];
}

/** The same passage may be sent with other spacing, marks or case. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}
