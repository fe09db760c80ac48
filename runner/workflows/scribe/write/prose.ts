import { shorten } from "../../../tools/clip.ts";
import type { Claim } from "../notes/schema.ts";
import type { Fact } from "./sections.ts";

/** A paragraph, or an item of a list, on one line. */
export interface Block {
  /** Such as "- " or "2. ". Empty for a paragraph. */
  bullet: string;
  text: string;
}

export type Piece =
  { kind: "code" | "text"; text: string } | { kind: "markers"; text: string; markers: string[] };

/** The colon tells the mark from a sentence that starts with the word. */
export const HEDGED = /^[*_]*(Inference|Unknown)[*_]*:[\s*_]*/i;

const BULLET = /^\s*(?:[-*+]|(\d{1,3})[.)])\s+/;
const FENCED = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1.*$|(?![\s\S]))/gm;
const PIECE = /`([^`]+)`|\[([^[\]]{1,300})\](?:\([^)\s]*\))?/g;

/** Headings and fenced blocks are dropped: the harness lays the guide out, and draws its diagram. */
export function blocksOf(text: string): Block[] {
  const lines = text.replace(FENCED, "").replace(/^[ \t]*(?:#{1,6}\s.*|[-=*_]{3,}[ \t]*)$/gm, "");
  return lines.split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d{1,3}[.)])\s)/).flatMap((written) => {
    const [mark = "", number] = BULLET.exec(written) ?? [];
    const body = written.slice(mark.length).replace(/\s+/g, " ").trim();
    return body ? { bullet: number ? `${number}. ` : mark && "- ", text: body } : [];
  });
}

export function joinBlocks(blocks: readonly Block[]): string {
  const apart = (index: number): string =>
    blocks[index]?.bullet && blocks[index + 1]?.bullet ? "\n" : "\n\n";
  return blocks
    .map(({ bullet, text }, index) => bullet + text + apart(index))
    .join("")
    .trimEnd();
}

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: code, 2: inside = "", index } of text.matchAll(PIECE)) {
    const markers = /^F\d+(?:[,;\s]+F\d+)*$/.test(inside)
      ? inside.split(/[,;\s]+/)
      : [inside.replaceAll("`", "")];
    pieces.push({ kind: "text", text: text.slice(end, index) });
    pieces.push(code ? { kind: "code", text: code } : { kind: "markers", text: inside, markers });
    end = index + whole.length;
  }
  return [...pieces, { kind: "text", text: text.slice(end) }];
}

export function markersIn(text: string): string[] {
  return piecesOf(text).flatMap((piece) => (piece.kind === "markers" ? piece.markers : []));
}

export function isBacked({ text }: Block, facts: readonly Fact[]): boolean {
  return markersIn(text).some((cited) => facts.some(({ marker }) => marker === cited));
}

/** What the writer has to put right. */
export function faultsInProse(text: string, facts: readonly Fact[]): string[] {
  const blocks = blocksOf(text);
  if (!blocks.some((block) => isBacked(block, facts)))
    return [`It cites no fact. Cite like this: [${facts[0]?.marker}]`];
  const invented = markersIn(text).filter(
    (cited) => /^F\d+$/.test(cited) && !facts.some(({ marker }) => marker === cited),
  );
  const unmarked = blocks.filter((block) => !isBacked(block, facts) && !HEDGED.test(block.text));
  return [
    ...[...new Set(invented)].map((marker) => `There is no fact ${marker}.`),
    ...unmarked.map(
      (block) => `"${shorten(block.text, 60)}" cites no fact. Cite one, or start it with "Inference:".`,
    ),
  ];
}

/** Whether the text has these words, whatever the marks, citations and case around them. */
export function says(text: string, words: string): boolean {
  return bare(text).includes(bare(words));
}

/** A ruling's reason may have the words of the claim that it denies. Nothing else may. */
export function repeats(text: string, { claim, reason = "" }: Claim): boolean {
  return says(bare(text).replaceAll(bare(reason), " "), claim);
}

export function wordsIn(text: string): number {
  return bare(text).trim().split(" ").length;
}

export function bare(text: string): string {
  const uncited = text.replace(/\[F\d+(?:[,;\s]+F\d+)*\]/g, " ").toLowerCase();
  return ` ${uncited.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? ""} `;
}
