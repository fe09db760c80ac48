/** Why something stored must be left alone, if its format is later than the one that this code knows. */
export function whyTooNew(what: string, found: unknown, known: number): string | undefined {
  if (typeof found === "object" || !(Number(found) > known)) return undefined;
  return tooNew(what, `its format is ${Number(found)}, and this one knows ${known}`);
}

export function tooNew(what: string, evidence: string): string {
  return `${what} was written by a newer Gatehouse (${evidence}), and is left as it is. Upgrade to open it.`;
}

/** That sentence, if it is all that a message says. An error leaves a Durable Object as its message alone. */
export function tooNewIn(message: string): string | undefined {
  return /^(?:Error: )?([\w ]+ was written by a newer Gatehouse \([\w ,]+\), [\w .]+)$/.exec(message)?.[1];
}
