/** The start of another server's answer, read no further than the chunk that passes `maxBytes`. */
export async function readTextUpTo(
  { body }: Response,
  maxBytes: number,
): Promise<{ text: string; isWhole: boolean }> {
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of body ?? []) {
    text += decoder.decode(chunk, { stream: true });
    bytes += chunk.byteLength;
    if (bytes > maxBytes) return { text, isWhole: false };
  }
  return { text, isWhole: true };
}
