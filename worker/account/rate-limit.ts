import { countOf } from "../../shared/figures.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import type { Books } from "./storage.ts";

const WINDOW_MS = 60_000;

/** Counts a call against a sliding minute. It is stored, since an idle Account forgets its memory in seconds. */
export function countCall({ sql }: Books, rpm: number, now: number): void {
  sql.exec("DELETE FROM admissions WHERE at <= ?", now - WINDOW_MS);
  const { calls, oldest } = sql
    .exec<{ calls: number; oldest: number }>("SELECT count(*) AS calls, min(at) AS oldest FROM admissions")
    .one();
  if (calls >= rpm) {
    const retryAfterS = Math.ceil((oldest + WINDOW_MS - now) / 1000);
    const message = `This token may make ${countOf(rpm, "call")} a minute. Try again in ${retryAfterS} s.`;
    throw new ApiError({ code: "rate_limited", message, retryAfterS });
  }
  sql.exec("INSERT INTO admissions VALUES (?)", now);
}
