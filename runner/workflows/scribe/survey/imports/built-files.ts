const BUILD_FOLDER = /^(?:dist|lib|build|out|esm|cjs)\/(?:(?:src|esm?|cjs|types)\/)?/;
const ENDINGS = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "d.ts"].flatMap((extension) => [
  `.${extension}`,
  `/index.${extension}`,
]);

/** A package.json names built files, which a checkout lacks. These are where their source may be, likeliest first. */
export function sourcesBehind(target: string): string[] {
  const path = target.replace(/^\.\//, "");
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const stems = [stem.replace(BUILD_FOLDER, "src/"), stem, stem.replace(BUILD_FOLDER, "")];
  const guesses = [...new Set(stems)].flatMap((start) => ENDINGS.map((ending) => start + ending));
  return BUILD_FOLDER.test(path) ? [...guesses, path] : [path, ...guesses];
}
