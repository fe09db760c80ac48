/** Whole words of a name, so that TOKENIZERS_PARALLELISM and GIT_AUTHOR_NAME stay. */
const CREDENTIAL_WORD =
  /(?:^|[^a-z])(?:keys?|pass|pat|pwd|auth|creds|jwt|bearer|cookies?|dsn|webhook)(?:[^a-z]|$)/i;

/** These give a credential away even at the end of a longer word, as in PGPASSWORD. */
const CREDENTIAL_ENDING =
  /(?:token|secrets?|passw(?:or)?d|passphrase|credentials?|authorization|(?:api|access|secret|private)keys?)(?:[^a-z]|$)/i;

const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/;

/** Git fails on a numbered setting that has lost its key, so these go together. They often hold a token. */
export const GIT_SETTING = /^GIT_CONFIG_(?:COUNT|KEY_\d+|VALUE_\d+|PARAMETERS)$/;

/** A hook or an editor sets these for its own calls. They would turn git to another repository, or change what a path means. */
const GIT_CALLERS_OWN =
  /^GIT_(?:(?:COMMON_)?DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES)|QUARANTINE_PATH|PREFIX|CONFIG|DIFF_OPTS|[A-Z]+_PATHSPECS)$/;

/** Nobody is there to turn a page, close an editor or type a password. */
const UNATTENDED = {
  TERM: "dumb",
  NO_COLOR: "1",
  PAGER: "cat",
  GIT_PAGER: "cat",
  MANPAGER: "cat",
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  DEBIAN_FRONTEND: "noninteractive",
};

/** The user's environment as a command may see it. */
export function commandEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name, value = ""]) => !isWithheld(name, value));
  return { ...Object.fromEntries(kept), ...UNATTENDED };
}

function isWithheld(name: string, value: string): boolean {
  // The socket's path is no secret, and an approved `git push` needs it.
  if (name === "PWD" || name === "SSH_AUTH_SOCK") return false;
  if (name === "FORCE_COLOR" || GIT_SETTING.test(name) || GIT_CALLERS_OWN.test(name)) return true;
  return CREDENTIAL_WORD.test(name) || CREDENTIAL_ENDING.test(name) || URL_WITH_PASSWORD.test(value);
}
