import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const FENCE = /^ *```(\w*)\n(.*?)^ *```$/gms;

/** Every page that a user reads. */
export const PAGES = [
  "README.md",
  "AGENTS.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
].map(readPage);

export function readPage(path: string) {
  const text = readFileSync(join(ROOT, path), "utf8");
  const prose = text.replace(FENCE, "");
  return {
    path,
    text,
    prose,
    blocks: blocksIn(text),
    /** The code that stands in its sentences and tables. */
    spans: [...prose.matchAll(/`([^`]+)`/g)].map(([, code]) => code.replace(/\s+/g, " ")),
  };
}

export function blocksIn(text: string) {
  return [...text.matchAll(FENCE)].map(([, language, code]) => ({ language, code }));
}
