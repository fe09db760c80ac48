/** What the model has put into words in this turn. Unlike the history, a compaction takes nothing out of it. */
export interface Speech {
  /** The text of each of its replies, and of each message that could not be sent. Reasoning is no part of it. */
  written: readonly string[];
  /** The messages that reached a chat. */
  sent: readonly string[];
  /** Its last message, if that did not. */
  undelivered?: string;
}

export const SILENCE: Speech = { written: [], sent: [] };

export function afterWriting(speech: Speech, text: string): Speech {
  return text.trim() === "" ? speech : { ...speech, written: [...speech.written, text] };
}

export function afterSending(speech: Speech, text: string, ok: boolean): Speech {
  if (ok) return { written: speech.written, sent: [...speech.sent, text] };
  return { ...afterWriting(speech, text), undelivered: text };
}
