import { convert, type SelectorDefinition } from "html-to-text";
import { systemCodeOf } from "../../config/errors.ts";
import { decodeAs, decodeSavedText } from "../../config/saved-text.ts";
import { ToolError } from "../../loop/tool.ts";
import type { Download } from "./download.ts";

const NOT_TEXT = /^(?:image\/(?!svg)|audio\/|video\/|application\/pdf)/i;
const MOST_DEPTH = 200;

const SELECTORS: SelectorDefinition[] = [
  ...["nav", "footer", "img", "svg", "template", "[hidden]"].map((selector) => ({
    selector,
    format: "skip",
  })),
  ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
  { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
  { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
  ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
];

/** Of HTML, the words and links of its main part. Any other text is left as it is. */
export function readableText({ body, contentType }: Pick<Download, "body" | "contentType">): string {
  const text = decode(body, contentType);
  if (NOT_TEXT.test(contentType) || text.includes("\0"))
    throw new ToolError("It is not text. Download it with bash if you need the file.");
  if (!/html/i.test(contentType)) return text;
  return convert(text, {
    wordwrap: false,
    baseElements: { selectors: ["main", "[role=main]", "body"] },
    limits: { maxBaseElements: 1, maxDepth: MOST_DEPTH },
    selectors: SELECTORS,
  }).trim();
}

function decode(body: Buffer, contentType: string): string {
  const charset = /charset=["']?([\w-]+)/i.exec(`${contentType} ${body.toString("latin1", 0, 1024)}`)?.[1];
  try {
    return charset ? decodeAs(charset, body) : decodeSavedText(body);
  } catch (error) {
    if (systemCodeOf(error) !== "ERR_ENCODING_NOT_SUPPORTED") throw error;
    return decodeSavedText(body);
  }
}
