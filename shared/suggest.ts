import { distance } from "fastest-levenshtein";

const MOST_MATCHES = 3;
const LONGEST_COMPARED = 200;

/** A sentence to append to an error, with its leading space; empty when nothing is near. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const matches = nearMatches(name, known);
  return matches.length === 0 ? "" : ` Did you mean ${matches.map((match) => `"${match}"`).join(" or ")}?`;
}

/** The known names that someone who typed `name` most likely meant, best first. */
function nearMatches(name: string, known: Iterable<string>): string[] {
  const typed = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const tolerance = Math.max(2, typed.length / 3);
  return [...known]
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const overlaps = typed.length > 2 && (lower.includes(typed) || typed.includes(lower));
      return { candidate, overlaps, edits: distance(typed, lower) };
    })
    .filter(({ overlaps, edits }) => overlaps || edits <= tolerance)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_MATCHES)
    .map(({ candidate }) => candidate);
}
