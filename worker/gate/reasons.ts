/** One after another, as sentences. A reason that a user wrote may lack its full stop. */
export function joinReasons(...reasons: string[]): string {
  return reasons.reduce((text, next) => `${text}${/[.!?]["')]?\s*$/.test(text) ? "" : "."} ${next}`);
}
