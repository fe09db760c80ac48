import type { Servers } from "../servers.ts";

export interface Job {
  /** What is counted, and how many of them are usual. */
  unit: string;
  usual: number;
  /** Makes the input, which is not measured. */
  prepare(size: number, servers: Servers): Promise<Work>;
}

export interface Work {
  /** Of the process that does it, if that is not this one. */
  pid?: number;
  /** Does the job once, and says whether the result was the right one. */
  perform(): Promise<boolean>;
}

export function times<Item>(count: number, make: (place: number) => Item): Item[] {
  return Array.from({ length: count }, (_, place) => make(place));
}
