import * as z from "zod";

/** A name that people choose and type: of a provider, a model or a policy. */
export const Name = z
  .string()
  .max(200)
  .regex(/^[\w@~][\w@~.:/+-]*$/, "use letters, digits and . _ : / @ + -, with no spaces");

/** The id of something that the gateway made. */
export const Id = z.string().min(1).max(64);

/** ISO 8601 in UTC, to the millisecond, so that times sort as text. */
export const Timestamp = z.iso.datetime();

/** A time as people write it: a date, or a date and time that is UTC unless it names a zone. */
export const TimeInput = z
  .union([z.iso.date(), z.iso.datetime({ offset: true, local: true })], {
    error: "expected a real ISO date such as 2026-12-31 or 2026-12-31T18:00:00Z",
  })
  .transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text).toISOString())
  // A later one starts with a plus sign, and would sort first.
  .refine((time) => /^\d/.test(time), "expected a year from 0 to 9999");

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** The same, or so many minutes, hours, days or weeks ago. */
export const PastTime = z
  .string()
  .transform((text, context) => {
    const [, count, unit = ""] = /^(\d{1,4})([mhdw])$/.exec(text) ?? [];
    if (count !== undefined) return new Date(Date.now() - Number(count) * (UNIT_MS[unit] ?? 0)).toISOString();
    const time = TimeInput.safeParse(respelled(text));
    if (time.success) return time.data;
    context.addIssue(
      "expected a real ISO date such as 2026-12-31 or 2026-12-31T18:00:00Z, or a span such as 24h or 7d",
    );
    return z.NEVER;
  })
  .describe(
    "An ISO date or time, in UTC unless it names a zone, or a span that ends now: `30m`, `24h`, `7d`, `2w`.",
  );

/** The most JSON that is recorded whole. D1 takes 2 MB in a row, and one that it refused would hold up all behind it. */
export const MAX_RECORDED_CHARACTERS = 500_000;

export const AbsolutePath = z.string().max(4096).startsWith("/", "expected an absolute path");

export const HttpUrl = z.url({
  protocol: /^https?$/,
  error: "expected an http:// or https:// URL",
  abort: true,
});

/** An address that paths are added to. It comes out with no slash at its end. */
export const PlainUrl = HttpUrl.max(2000)
  .transform((text) => new URL(text))
  .refine(
    (url) => url.username + url.password + url.search + url.hash === "",
    "expected a URL with no user, ? or # part",
  )
  .transform((url) => url.origin + url.pathname.replace(/(?<!\/)\/+$/, ""));

export const JsonObject = z.record(z.string(), z.unknown());

export function hex(bytes: number): z.ZodString {
  return z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`), `expected ${2 * bytes} hex digits`);
}

/** ISO 8601's other spellings, SQL's space for the T, and the space that a plus sign becomes if a URL does not escape it. */
function respelled(time: string): string {
  return time.replace(
    /^([\d-]{10})[T ](\d\d:\d\d)(:[\d.]+)?(?:([ +-])(\d\d):?(\d\d)?|(Z))?$/,
    (_, day, clock, seconds = ":00", sign, hours, minutes = "00", utc = "") =>
      `${day}T${clock}${seconds}${sign ? `${sign.trim() || "+"}${hours}:${minutes}` : utc}`,
  );
}
