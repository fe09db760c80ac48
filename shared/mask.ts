export const MASK = "[masked]";

/** Credentials that can be told by their shape alone. */
const SECRET_FORMATS = [
  // Whole, even if each line has a number or a file's name in front; then one whose end was cut off.
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?=[\s\S]{0,300}?[\w+/]{40})(?:(?!-----)[\s\S]){0,20000}-----END [A-Z ]{0,40}-----/,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\w+/=\s:,\\-]{16,}/,
  /\bgth_[0-9a-z]{40}/,
  /\bsk-[\w-]{20,}/,
  /\b[sr]k_live_\w{16,}/,
  /\b(?:gsk|hf|npm|gh[pousr])_[A-Za-z0-9]{30,}/,
  /\bgithub_pat_\w{30,}/,
  /\bglpat-[\w-]{20,}/,
  /\bxox[abeprs]-[\w-]{20,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bpypi-[\w-]{50,}/,
  /\bAGE-SECRET-KEY-1[0-9A-Z]{50,}/,
  /(?<=\b(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY) ?[=:] ?["']?)[\w/+]{40}/,
  /\bwhsec_[\w+/=]{24,}/,
  /(?<!\d)\d{8,12}:AA[\w-]{30,}/,
  /\bAIza[\w-]{35}/,
  /(?<=\bBearer )[\w.~+/=-]{20,}/,
  /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@$]{3,200}(?=@)/,
];

const ANY_SECRET = new RegExp(SECRET_FORMATS.map((format) => format.source).join("|"), "g");

export function secretsIn(text: string): string[] {
  return text.match(ANY_SECRET) ?? [];
}

export function maskSecrets(text: string): string {
  return text.replace(ANY_SECRET, MASK);
}

/** A key of many lines leaves as many, so that those below it keep their numbers. */
export function maskKeepingLines(text: string): string {
  return text.replace(ANY_SECRET, (secret) => MASK + secret.replace(/[^\n]/g, ""));
}
