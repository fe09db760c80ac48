import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { systemCodeOf } from "../config/errors.ts";
import { bytesOf, type RawPath } from "./raw-path.ts";

const UNREADABLE = new Set([
  "ENOENT",
  "ENOTDIR",
  "EACCES",
  "EPERM",
  "ELOOP",
  "ENAMETOOLONG",
  "ENXIO",
  "EINVAL",
]);

/** Files come and go while they are looked at, and some belong to other users. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (UNREADABLE.has(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Follows no link and waits on no pipe, even one that has just taken the file's place. */
export function readRegularFile(path: RawPath): Buffer | undefined {
  return ifReadable(() => {
    const fd = openSync(bytesOf(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return fstatSync(fd).isFile() ? readFileSync(fd) : undefined;
    } finally {
      closeSync(fd);
    }
  });
}
