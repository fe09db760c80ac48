import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { bytesOf, type RawPath } from "../../raw-path.ts";
import { ifReadable } from "../../readable.ts";
import type { Plant } from "./judge.ts";

/** Moves a planted file to `kept`, where it cannot run, and puts its replacement where it was. */
export function setAside({ path, replacement }: Plant, kept: RawPath): void {
  const [from, to, folder] = [bytesOf(path), bytesOf(kept), bytesOf(dirname(path))];
  mkdirSync(bytesOf(dirname(kept)), { recursive: true, mode: 0o700 });
  // Whoever planted it may have locked it in.
  ifReadable(() => chmodSync(folder, statSync(folder).mode | 0o700));
  const stats = lstatSync(from);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from, "buffer"), to);
  else if (stats.isFile()) {
    ifReadable(() => chmodSync(from, stats.mode | 0o400));
    copyFileSync(from, to);
    chmodSync(to, 0o600);
  }
  unlinkSync(from);

  if (!replacement) return;
  const content = bytesOf(replacement.content);
  if (replacement.type === "link") symlinkSync(content, from);
  else {
    writeFileSync(from, content, { flag: "wx" });
    chmodSync(from, replacement.mode);
  }
}
