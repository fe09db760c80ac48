/** A path with one character for each byte, since a file's name need not be UTF-8. */
export type RawPath = string;

export const toRawPath = (path: string): RawPath => Buffer.from(path).toString("latin1");
export const bytesOf = (path: RawPath): Buffer => Buffer.from(path, "latin1");
export const fromRawPath = (path: RawPath): string => (isAscii(path) ? path : bytesOf(path).toString());

/** The same as bytes and as text, which saves a conversion for nearly every file. */
export const isAscii = (path: RawPath): boolean => !/[\x80-\xff]/.test(path);
