import { readInvitation } from "../../../../shared/invitation.ts";
import { UsageError } from "../../../config/errors.ts";

/** The tokens in what a user pasted or piped: a token or an invitation on each line. */
export function readTokens(text: string): string[] {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (lines.some((line) => !/^[ -~]+$/.test(line)))
    throw new UsageError("That has a character that no token has. Copy it again.");
  return lines.flatMap(readInvitation);
}
