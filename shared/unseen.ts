/** Controls, and the invisible marks that hide or reorder text. Tab and newline do no harm. */
export const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** Those of them that join the parts of an emoji, or of a word in some scripts. */
export const JOINERS = "\u200c\u200d";

/** Text that someone must judge, such as a command: every character that does not show is spelled out. */
export function exactText(text: string): string {
  return text.replace(UNSEEN, spell);
}

/** One of them, as an escape. */
export function spell(character: string): string {
  if (character === "\r") return "\\r";
  const code = character.codePointAt(0) ?? 0;
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;
}
