import { isUtf8 } from "node:buffer";

/** Decoding and then encoding gives back the same bytes, whatever they were. */
export interface Encoding {
  name: string;
  decode(bytes: Buffer): string;
  /** Undefined when the text has a character that the encoding lacks. */
  encode(text: string): Buffer | undefined;
}

/** One well-formed character of several bytes, in text that has a character for each byte. */
const MULTIBYTE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}/g;
const MULTIBYTE_OR_STRAY = new RegExp(`${MULTIBYTE.source}|[\\x80-\\xff]`, "g");

/** A stray byte is carried as a lone surrogate, which no real text holds. */
const STRAY_BASE = 0xdc00;

const UTF_8: Encoding = {
  name: "UTF-8",
  decode(bytes) {
    if (isUtf8(bytes)) return bytes.toString();
    return bytes
      .toString("latin1")
      .replace(MULTIBYTE_OR_STRAY, (found) =>
        found.length > 1
          ? Buffer.from(found, "latin1").toString()
          : String.fromCharCode(STRAY_BASE + found.charCodeAt(0)),
      );
  },
  encode(text) {
    const parts = text.split(/([\udc80-\udcff])/u);
    return Buffer.concat(
      parts.map((part, index) =>
        index % 2 ? Buffer.of(part.charCodeAt(0) - STRAY_BASE) : Buffer.from(part),
      ),
    );
  },
};

const UTF_16LE: Encoding = {
  name: "UTF-16LE",
  decode: (bytes) => bytes.toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le"),
};

const UTF_16BE: Encoding = {
  name: "UTF-16BE",
  decode: (bytes) =>
    Buffer.from(bytes.subarray(0, bytes.length & ~1))
      .swap16()
      .toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
};

/** Bytes 0x80 to 0x9f as Windows uses them. Latin-1 proper has only controls there. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const WINDOWS_EXTRA = new RegExp(`[${WINDOWS_EXTRAS}]`, "g");

const LATIN_1: Encoding = {
  name: "Latin-1",
  decode: (bytes) =>
    bytes
      .toString("latin1")
      .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_EXTRAS.charAt(byte.charCodeAt(0) - 0x80)),
  encode(text) {
    const narrow = text.replace(WINDOWS_EXTRA, (extra) =>
      String.fromCharCode(0x80 + WINDOWS_EXTRAS.indexOf(extra)),
    );
    return /[\u0100-\uffff]/.test(narrow) ? undefined : Buffer.from(narrow, "latin1");
  },
};

/** Undefined for a binary file. */
export function detectEncoding(bytes: Buffer): Encoding | undefined {
  const wide = detectUtf16(bytes);
  if (wide) return bytes.length % 2 === 0 && !wide.decode(bytes).includes("\0") ? wide : undefined;
  if (bytes.includes(0)) return undefined;
  if (isUtf8(bytes)) return UTF_8;
  const raw = bytes.toString("latin1");
  if (countControls(raw.slice(0, 1024)) > 32) return undefined;
  return raw.search(MULTIBYTE) === -1 ? LATIN_1 : UTF_8;
}

function detectUtf16(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return UTF_16LE;
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return UTF_16BE;
  const start = bytes.subarray(0, 1024);
  if (start.length < 8 || !start.includes(0)) return undefined;
  // With no BOM, it is taken for UTF-16 only if it then reads as mostly ASCII.
  return [UTF_16LE, UTF_16BE].find((encoding) => {
    const text = encoding.decode(start);
    return countControls(text) === 0 && text.replace(/[^\s -~]/g, "").length > text.length / 2;
  });
}

/** Whitespace and the escapes of a coloured log do not count. */
function countControls(text: string): number {
  return [...text].filter((character) => character < " " && !"\t\n\f\r\x1b".includes(character)).length;
}
