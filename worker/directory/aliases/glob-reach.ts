import { isSecretFile, SECRET_FILE_GLOBS } from "../../../shared/secret-files.ts";
import { ArgumentsError } from "../arguments.ts";

const MAX_CHARACTERS = 300;
const MAX_ALTERNATIVES = 64;
const MAX_STARS_IN_NAME = 4;
const MAX_STEM_CHARACTERS = 24;

/**
 * The paths that stand for what a search's glob can reach from `base`: the folders that it leads to and, if contents
 * are shown, a secret file that it would match. Ripgrep searches a file that a glob matches even if git ignores it.
 */
export function globReach(
  glob: string,
  base: string,
  { showsContents }: { showsContents: boolean },
): string[] {
  if (glob.length > MAX_CHARACTERS) throw tooIntricate();
  return alternatives(glob).flatMap((alternative) => {
    const plain = alternative.replaceAll("\\", "").replace(/\[(.)\]/g, "$1");
    const segments = (/^[/~]/.test(plain) ? plain : `${base}/${plain}`).split("/");
    const name = segments.at(-1) === ".." ? "" : (segments.pop() ?? "");
    // `**` can stand for no folder at all, which takes a later `..` furthest.
    const folder = segments.filter((segment) => segment !== "**").join("/") || "/";
    const secret = showsContents ? secretMatching(name) : undefined;
    return secret === undefined ? [folder] : [folder, `${folder}/${secret}`];
  });
}

/** With braces expanded. Some clients also take a list of globs. */
function alternatives(glob: string): string[] {
  const found = [glob];
  for (let place = 0; place < found.length; ) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(found[place] ?? "") ?? [];
    if (choices === undefined) place++;
    else found.splice(place, 1, ...choices.split(",").map((choice) => `${before}${choice}${after}`));
    if (found.length > MAX_ALTERNATIVES) throw tooIntricate();
  }
  return [...new Set([...found, ...found.flatMap((one) => one.split(/[\s,]+/))])];
}

/** Tries the secret names, with usual words and the glob's own where they have a `*`. */
function secretMatching(name: string): string | undefined {
  const wildcards = name.replace(/\[[^\]]*\]/g, "?").replace(/\*+/g, "*");
  if (wildcards.split("*").length - 1 > MAX_STARS_IN_NAME) throw tooIntricate();
  const example = wildcards.replaceAll("*", "").replaceAll("?", "x");
  if (isSecretFile(example)) return example;
  const source = wildcards
    .replace(/[^\w*?]/g, "\\$&")
    .replaceAll("?", ".")
    .replaceAll("*", ".*");
  const matcher = new RegExp(`^${source}$`, "is");
  const stems = ["local", "production", example.split(".")[0]?.slice(0, MAX_STEM_CHARACTERS) ?? ""];
  return SECRET_FILE_GLOBS.flatMap((secret) => stems.map((stem) => secret.replace("*", () => stem))).find(
    (candidate) => isSecretFile(candidate) && matcher.test(candidate),
  );
}

function tooIntricate(): ArgumentsError {
  return new ArgumentsError(
    `The glob is too intricate to judge. Use one of at most ${MAX_CHARACTERS} characters, ${MAX_ALTERNATIVES} choices and ${MAX_STARS_IN_NAME} * in a name.`,
  );
}
