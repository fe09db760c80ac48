import type { Claim, Section } from "../notes/schema.ts";
import {
  type Block,
  blocksOf,
  HEDGED,
  isBacked,
  joinBlocks,
  type Piece,
  piecesOf,
  repeats,
  says,
  wordsIn,
} from "../write/prose.ts";
import type { Outline } from "../write/sections.ts";
import type { Cited } from "./citations.ts";
import { code, plain, reference } from "./markdown.ts";

export interface Linker {
  cited: ReadonlyMap<string, Cited>;
  /** The guide's, relative to the repository. */
  folder: string;
  /** In any section. Several are written from the same notes, and may say the same. */
  refuted: readonly Claim[];
}

/** A shorter claim may be false of one system and true of another. */
const WORDS_TO_STAND_ALONE = 5;

/** Whatever the writer did, a paragraph that cites no fact is marked, and its text stays text. */
export function renderSection(section: Section | undefined, outline: Outline, linker: Linker): string {
  if (!section?.text) return "**Unknown:** the notes have nothing on this.";
  const rulings = section.claims.flatMap(({ id, evidence }) => (evidence ? { marker: id, says: "" } : []));
  const unproven = section.claims.filter(({ ruling }) => ruling === "unproven");
  const refuted = linker.refuted.filter(({ claim }) => wordsIn(claim) >= WORDS_TO_STAND_ALONE);
  const render = (block: Block): Block => {
    const hedge = HEDGED.exec(block.text)?.[1];
    const mark = hedge ?? (isBacked(block, [...outline.facts, ...rulings]) ? undefined : "Inference");
    const text = piecesOf(block.text.replace(HEDGED, ""))
      .map((piece) => renderPiece(piece, linker))
      .join("")
      .replace(/\\\*\\\*([^*]+?)\\\*\\\*/g, "**$1**");
    const parts = [
      mark && `**${mark}:**`,
      text,
      unproven.some(({ claim }) => says(block.text, claim)) && "_(Doubted, and not proven.)_",
      refuted.some((claim) => repeats(block.text, claim)) && "_(Refuted: see the rulings below.)_",
    ];
    return { ...block, text: parts.filter(Boolean).join(" ") };
  };
  return joinBlocks(blocksOf(section.text).map(render));
}

function renderPiece(piece: Piece, { cited, folder }: Linker): string {
  if (piece.kind !== "markers") return piece.kind === "code" ? code(piece.text) : plain(piece.text);
  const found = piece.markers.flatMap((marker) => cited.get(marker) ?? []);
  const references = [...new Set(found.map((each) => reference(each, folder)))].join(", ");
  if (!/^F\d+$/.test(piece.markers[0] ?? "")) return references || plain(`[${piece.text}]`);
  return references && `(${references})`;
}
