import { ProgramError, runProgram } from "../../run-program.ts";

export interface Setting {
  /** As git lists it: in lower case, but for the name of a subsection. */
  key: string;
  value: string;
}

/** What everyday git commands write, none of which names a program or another file to read. */
const ORDINARY_KEYS = [
  /core\.(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)/,
  /core\.(?:autocrlf|eol|safecrlf|quotepath|sparsecheckout|sparsecheckoutcone)/,
  /extensions\.(?:objectformat|refstorage|worktreeconfig|relativeworktrees)/,
  /(?:user|author|committer)\.(?:name|email)/,
  /branch\..+\.(?:merge|rebase|description)/,
  /remote\..+\.(?:fetch|push|tagopt|prune)/,
  /submodule\.(?:.+\.)?active/,
  /init\.defaultbranch|pull\.(?:rebase|ff)|push\.(?:default|autosetupremote)|fetch\.prune|merge\.(?:ff|conflictstyle)/,
  /(?:commit|tag)\.gpgsign|gc\.auto|rerere\.enabled|lfs\.repositoryformatversion|(?:advice|color)\..+/,
];
const ORDINARY_KEY = new RegExp(`^(?:${ORDINARY_KEYS.map(({ source }) => source).join("|")})$`);

const ADDRESS_KEY =
  /^(?:(?:remote|submodule)\..+\.(?:push)?url|branch\..+\.(?:push)?remote|remote\.pushdefault)$/;
const NETWORK_ADDRESS = /^(?:(?:https?|ssh|git):\/\/\w|\w[\w.@-]*:(?!:|\/\/))/;

/** `isSafeFolder` judges a remote on this machine, since a push runs that repository's hooks. */
export function isOrdinary({ key, value }: Setting, isSafeFolder: (path: string) => boolean): boolean {
  if (!ADDRESS_KEY.test(key)) return ORDINARY_KEY.test(key);
  if (NETWORK_ADDRESS.test(value)) return true;
  const path = value.replace(/^file:\/\/(?=\/)/, "");
  return !/^[-~]|[:%]/.test(path) && isSafeFolder(path);
}

/** Undefined if git cannot parse it. Git is given only the text, and follows no include. */
export async function listSettings(git: string, content: string): Promise<Setting[] | undefined> {
  const listing = await runProgram(git, ["config", "--file", "-", "--no-includes", "--list", "--null"], {
    input: [Buffer.from(content, "latin1")],
    cwd: "/",
  }).catch((error: unknown) => {
    if (error instanceof ProgramError) return undefined;
    throw error;
  });
  return listing
    ?.toString("latin1")
    .split("\0")
    .slice(0, -1)
    .map((entry) => {
      const [key = "", ...lines] = entry.split("\n");
      return { key, value: lines.length === 0 ? "true" : lines.join("\n") };
    });
}

export function renderSettings(settings: Setting[]): string {
  const quote = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  let lastHeading = "";
  return settings
    .map(({ key, value }) => {
      const [, section, subsection, name] = /^([^.]*)(?:\.(.*))?\.([^.]*)$/s.exec(key) ?? [];
      const heading = `[${section}${subsection === undefined ? "" : ` ${quote(subsection)}`}]\n`;
      const line = `${heading === lastHeading ? "" : heading}\t${name} = ${quote(value)}\n`;
      lastHeading = heading;
      return line;
    })
    .join("");
}
