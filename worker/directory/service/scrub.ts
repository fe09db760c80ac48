import { MASK } from "../../../shared/mask.ts";

type Span = [start: number, stop: number];

/** Pieces shorter than this would match a reply's own text. */
const MIN_PIECE_CHARACTERS = 8;

/** Where base64 is wrapped, or the text is really UTF-16. */
const GAPS = ["", "\0", "\n", "\r\n", "\\n", "\\r\\n"];

const ALSO_WRITTEN: Record<string, string[]> = {
  " ": ["+"],
  "+": ["-"],
  "/": ["_"],
  "&": ["&amp;"],
  "<": ["&lt;"],
  ">": ["&gt;"],
  '"': ["&quot;"],
  "'": ["&apos;"],
};

/** No spelling that `scrub` knows is longer. */
export function longestSpelling(secret: string): number {
  return 20 * secret.length;
}

/**
 * The text up to `end`, with the secret masked however a server is likely to have echoed it.
 * The text should go on past `end` by `longestSpelling`, so that a secret which the cut goes through is still known.
 */
export function scrub(text: string, secret: string, end = text.length): string {
  let scrubbed = "";
  let from = 0;
  for (const [start, stop] of secret === "" ? [] : spansOf(secret, text)) {
    if (start >= end) break;
    if (start >= from) scrubbed += text.slice(from, start) + MASK;
    from = Math.max(from, stop);
  }
  return scrubbed + text.slice(from, end);
}

/** Where the secret stands, in order. One regular expression for this takes seconds to compile, if it can be. */
function spansOf(secret: string, text: string): Span[] {
  // Half of "user:password", or the key in "Bearer KEY", can come back alone.
  const pieces = secret.split(/[: ]/).filter(({ length }) => length >= MIN_PIECE_CHARACTERS);
  const forms = new Set([secret, ...pieces].flatMap((piece) => [piece, ...base64Forms(piece)]));
  // Other letters can change their length with their case.
  const folded = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return [...forms].flatMap((form) => findForm(form, folded)).toSorted(([a], [b]) => a - b);
}

function findForm(form: string, text: string): Span[] {
  const [first = [], ...rest] = [...form].map(spellingsOf);
  const past = (places: number[], choices: string[]): number[] => {
    const ends = new Set<number>();
    for (const place of places)
      for (const choice of choices) if (text.startsWith(choice, place)) ends.add(place + choice.length);
    return [...ends];
  };
  const spans: Span[] = [];
  for (const opening of first) {
    for (let start = text.indexOf(opening); start !== -1; start = text.indexOf(opening, start + 1)) {
      // Several, since "%25" may be one character or three.
      let ends = [start + opening.length];
      for (const spellings of rest) {
        ends = past(past(ends, GAPS), spellings);
        if (ends.length === 0) break;
      }
      if (ends.length > 0) spans.push([start, Math.max(...ends)]);
    }
  }
  return spans;
}

/** Alone, and inside longer text, where it can start at any of three offsets and its edges depend on its neighbours. */
function base64Forms(text: string): string[] {
  const inside = [0, 1, 2].map((offset) =>
    btoa("\0".repeat(offset) + text).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + text.length) * 4) / 3),
    ),
  );
  return [btoa(text).replace(/=+$/, ""), ...inside];
}

/** A character as itself, or as a URL (once or twice), JSON or HTML escapes it. All are in lower case. */
function spellingsOf(character: string): string[] {
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  const backslashes = /[a-z0-9]/i.test(character) ? [0] : [0, 1, 2, 3];
  return [
    ...backslashes.map((count) => "\\".repeat(count) + character.toLowerCase()),
    ...[`%${hex}`, `%25${hex}`, `\\u00${hex}`, `&#${code};`, `&#0${code};`, `&#x${hex};`],
    ...(ALSO_WRITTEN[character] ?? []),
  ];
}
