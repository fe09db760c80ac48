import { relative } from "node:path";
import type { Extension, Place } from "../../extensions/extension.ts";
import { atOriginal } from "../../extensions/original.ts";
import { firstBytes } from "../../tools/clip.ts";
import { listFiles } from "../project-files.ts";
import { bytesAllowed, linesWithin } from "../window-share.ts";
import { readInstructionFiles } from "./instruction-files.ts";
import { Library } from "./library.ts";

const HEADING = "# Instructions\nFollow these. Where they differ, the later one holds.";
const CUT = "\n[Cut to fit the window. The rest is in the file.]";

/** A part with less room than this would be little but its title. */
const LEAST_BYTES = 200;

const DEEPER = { name: /\/(AGENTS|CLAUDE)\.md$/, entries: 3000, bytes: 400 };

export function openInstructions(place: Place): Extension {
  return { prompt: (window) => instructions(atOriginal(place), window) };
}

function instructions(place: Place, window: number): string {
  const library = new Library(place);
  const files = readInstructionFiles(library);
  const parts = files.map(({ path, text }) => `## From ${library.nameOf(path)}\n${text}`);
  const shares = shareOut(
    parts.map((part) => Buffer.byteLength(part)),
    bytesAllowed("instructions", window),
  );
  const shown = files.flatMap(({ path }, index) => {
    const [part = "", share = 0] = [parts[index], shares[index]];
    if (Buffer.byteLength(part) <= share) return part;
    library.leaveOut(path, `all${share > 0 ? ` past about ${share} bytes` : " of it"}, to fit the window`);
    return share > 0 ? firstBytes(part, share - CUT.length) + CUT : [];
  });
  const all = [
    ...shown,
    ...deeperFiles(
      place,
      files.map(({ path }) => relative(place.workspace, path)),
    ),
  ];
  return all.length > 0 ? [HEADING, ...all].join("\n\n") : "";
}

/** Small files stay whole, and the large ones share what is left, so that none can push another out. */
function shareOut(sizes: number[], bytes: number): number[] {
  const shares = sizes.map(() => 0);
  const admitted = [...sizes.entries()].slice(0, Math.floor(bytes / LEAST_BYTES));
  let left = bytes;
  for (const [rank, [index, size]] of admitted.sort(([, a], [, b]) => a - b).entries()) {
    const share = Math.min(size, Math.floor(left / (admitted.length - rank)));
    shares[index] = share;
    left -= share;
  }
  return shares;
}

/** Those in folders below are named, not loaded: most tasks touch few of them. */
function deeperFiles(place: Place, loaded: string[]): string[] {
  const paths = listFiles(place, DEEPER.entries).filter(
    (path) => DEEPER.name.test(path) && !loaded.includes(path),
  );
  const named = linesWithin(paths, DEEPER.bytes);
  return named.length > 0 ? [`Before you work in one of these folders, read:\n${named.join("\n")}`] : [];
}
