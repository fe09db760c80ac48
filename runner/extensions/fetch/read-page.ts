import { readAddress } from "../../../shared/addresses.ts";
import { fetchPage } from "../../../shared/capabilities.ts";
import { type ToolContext, ToolError, type ToolReturn } from "../../loop/tool.ts";
import type { Dialer } from "../../tools/browser/dialer.ts";
import { firstBytes, shorten } from "../../tools/clip.ts";
import { fenced } from "../../tools/fence.ts";
import { type Download, download } from "./download.ts";
import { readableText } from "./readable.ts";

const MOST_REDIRECTS = 5;
const PAGE_BYTES = 16_000;
const ADDRESS_BYTES = 500;

/** The gate has released `url`. It is asked again about each redirect. */
export async function readPage(
  { url, offset = 0 }: { url: string; offset?: number },
  dialer: Dialer,
  { ask, signal }: ToolContext,
): Promise<ToolReturn> {
  let address = readAddress(url);
  for (let redirects = 0; ; redirects++) {
    if (address.kind !== "web")
      throw new ToolError("It fetches only URLs that start with http:// or https://.");
    const page = await download(address, dialer, signal);
    if (page.redirect === undefined) return excerptOf(page, offset);
    if (redirects === MOST_REDIRECTS) throw new ToolError(`It redirects more than ${MOST_REDIRECTS} times.`);

    address = readAddress(page.redirect);
    const permission = await ask({
      tool: fetchPage.name,
      arguments: { url: page.redirect },
      source: "browser",
    });
    if (permission.kind === "released") continue;
    const why =
      permission.kind === "blocked" ? "It waits for an approver. Fetch it again." : permission.reason;
    const content = `A redirect was not followed. ${why}\n${fenced(shorten(page.redirect, ADDRESS_BYTES))}`;
    return { ok: false, content, ending: permission.ending };
  }
}

function excerptOf(page: Download, offset: number): ToolReturn {
  const text = readableText(page);
  const shown = firstBytes(text.slice(offset), PAGE_BYTES);
  const end = offset + shown.length;
  const ok = page.status < 300;
  const lines = [
    !ok && `HTTP ${page.status}`,
    shown === "" &&
      `No text from ${offset} on, of ${text.length} characters. If it needs scripts, use browser.`,
    fenced(`${shorten(page.href, ADDRESS_BYTES)}\n\n${shown}`),
    end < text.length && `[${text.length - end} more characters. Go on with offset ${end}.]`,
    end >= text.length && page.isCut && "[The page is too large, and the rest was not downloaded.]",
  ];
  return { ok, content: lines.filter(Boolean).join("\n") };
}
