import type { Section } from "../notes/schema.ts";
import {
  type Block,
  blocksOf,
  HEDGED,
  isBacked,
  joinBlocks,
  type Piece,
  piecesOf,
  says,
} from "../write/prose.ts";
import type { Outline } from "../write/sections.ts";
import type { Cited } from "./citations.ts";
import { code, plain, reference } from "./markdown.ts";

export interface Linker {
  cited: ReadonlyMap<string, Cited>;
  /** The guide's, relative to the repository. */
  folder: string;
}

/** Whatever the writer did, a paragraph that cites no fact is marked, and its text stays text. */
export function renderSection(section: Section | undefined, outline: Outline, linker: Linker): string {
  if (!section?.text) return "**Unknown:** the notes have nothing on this.";
  const rulings = section.claims.flatMap(({ id, evidence }) => (evidence ? { marker: id, says: "" } : []));
  const unproven = section.claims.filter(({ ruling }) => ruling === "unproven");
  const render = (block: Block): Block => {
    const [, hedge, rest = block.text] = HEDGED.test(block.text)
      ? (/^\W*(\w+)[\s:*_]*(.*)/.exec(block.text) ?? [])
      : [];
    const mark = hedge ?? (isBacked(block, [...outline.facts, ...rulings]) ? undefined : "Inference");
    const text = piecesOf(rest)
      .map((piece) => renderPiece(piece, linker))
      .join("")
      .replace(/\\\*\\\*([^*]+?)\\\*\\\*/g, "**$1**");
    const doubt = unproven.some(({ claim }) => says(block.text, claim))
      ? " _(Doubted, and not proven.)_"
      : "";
    return { ...block, text: `${mark ? `**${mark}:** ` : ""}${text}${doubt}` };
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
