/** Names of files that hold credentials, wherever they are. `*` stands for any text. */
export const SECRET_FILE_GLOBS: readonly string[] = [
  ".env",
  ".env.*",
  "*.env",
  ".envrc",
  ".dev.vars",
  ".dev.vars.*",
  ".netrc",
  ".pgpass",
  ".pypirc",
  ".git-credentials",
  "credentials.json",
  "id_rsa",
  "id_dsa",
  "id_ecdsa",
  "id_ed25519",
  "*.pem",
  "*.key",
  "*.p12",
  "*.pfx",
];

/** Templates that are committed on purpose, and that look like the above. */
const SECRET_TEMPLATE_GLOBS: readonly string[] = ["*.example", "*.sample", "*.template", "*.dist"];

const SECRET = anyOf(SECRET_FILE_GLOBS);
const TEMPLATE = anyOf(SECRET_TEMPLATE_GLOBS);

export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return SECRET.test(name) && !TEMPLATE.test(name);
}

/** Ignores case, as the default file system of macOS does. */
function anyOf(globs: readonly string[]): RegExp {
  const patterns = globs.map((glob) => glob.replaceAll(".", "\\.").replaceAll("*", ".*"));
  return new RegExp(`^(?:${patterns.join("|")})$`, "is");
}
