import { posix } from "node:path";
import { exactText } from "../../../../shared/unseen.ts";
import { placeOf } from "../evidence.ts";
import type { Cited } from "./citations.ts";

/** Anyone's words, as text on one line: no link, image, tag or table can come of them. */
export function plain(text: string): string {
  return exactText(text.replace(/\s+/g, " "))
    .replace(/[\\`*_[\]<>|~#&$!]/g, "\\$&")
    .replace(/:(?=\/\/)|(?<=\bwww)\./gi, "\\$&");
}

export function code(text: string): string {
  const inside = exactText(text.replace(/\s+/g, " "));
  const longest = Math.max(0, ...(inside.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + pad + inside + pad + fence;
}

/** `folder` is the guide's, relative to the repository. */
export function reference(cited: Cited, folder: string): string {
  if (cited.kind === "absence")
    return `no match for ${code(cited.pattern)}${cited.under && ` in ${code(cited.under)}`}`;
  const parts = posix.relative(`/${folder}`, `/${cited.path}`).split("/");
  const address = parts.map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
  if (cited.kind === "file") return `[${plain(cited.path)}](${address})`;
  const lines = `#L${cited.first}${cited.last > cited.first ? `-L${cited.last}` : ""}`;
  return `[${plain(placeOf({ ...cited, path: posix.basename(cited.path) }))}](${address}${lines})`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}
