const GRAPHEMES = new Intl.Segmenter();

/** The best places to cut, best first. */
const BREAKS = ["\n\n", "\n", " "];

/** Parts of at most `limit` UTF-16 units that join to the text. A cut falls between lines or words where it can. */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== ""; ) {
    const cut = rest.length <= limit ? rest.length : cutOf(rest, limit);
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return parts;
}

function cutOf(text: string, limit: number): number {
  const head = text.slice(0, limit);
  const wanted =
    BREAKS.map((gap) => head.lastIndexOf(gap) + gap.length).find((end) => end > limit / 2) ?? limit;
  const start = GRAPHEMES.segment(text.slice(0, limit + 2)).containing(wanted)?.index;
  // A heap of accents can be longer than a message. It is cut between code points.
  return start || (head.isWellFormed() ? limit : limit - 1);
}
