import { expect, test } from "vitest";
import { longestSpelling, scrub } from "./scrub.ts";

const SECRET = 'made/up+"key"\\ &?>>~0123456789';
const each = (spell) => [...SECRET].map((character) => spell(character.charCodeAt(0).toString(16))).join("");

const SPELLINGS = {
  itself: SECRET,
  "a URL": encodeURIComponent(SECRET),
  "a URL, twice": encodeURIComponent(encodeURIComponent(SECRET)),
  "a form": new URLSearchParams({ "": SECRET }).toString().slice(1),
  JSON: JSON.stringify(SECRET).slice(1, -1).replaceAll("/", "\\/"),
  "JSON in JSON": JSON.stringify(JSON.stringify(SECRET).slice(1, -1)).slice(1, -1),
  "JSON, all escaped": each((hex) => `\\u00${hex}`),
  HTML: SECRET.replaceAll("&", "&amp;").replaceAll('"', "&#34;").replaceAll(">", "&gt;"),
  "UTF-16": [...SECRET].join("\0"),
  base64: btoa(SECRET),
  base64url: Buffer.from(SECRET).toString("base64url"),
  "base64, wrapped": btoa(SECRET).replace(/.{16}/g, "$&\r\n"),
};

test.each(Object.entries(SPELLINGS))("the secret is masked as %s, wherever the cut falls", (_, spelling) => {
  const text = `(${spelling})`;

  expect(spelling.length).toBeLessThan(longestSpelling(SECRET));
  expect(scrub(text, SECRET)).toBe("([masked])");
  for (let end = 2; end < text.length; end++) expect(scrub(text, SECRET, end)).toBe("([masked]");
});

test.each(["", "a", "ab", "Bearer "])("the secret is masked inside the base64 of %j and more", (before) => {
  const scrubbed = scrub(btoa(`${before}${SECRET}!`), SECRET);

  expect(scrubbed).toContain("[masked]");
  expect(scrubbed.replace("[masked]", "").length).toBeLessThan(btoa(before).length + 8);
});

test("the password of user:password is masked alone", () => {
  expect(scrub("bot used made-up-password", "bot:made-up-password")).toBe("bot used [masked]");
});

test("other text is left as it is", () => {
  expect(scrub("made/up, 100%", SECRET)).toBe("made/up, 100%");
  expect(scrub("no secret at all", "", 9)).toBe("no secret");
});

test("the longest secret that can be stored is masked", () => {
  const secret = Array.from({ length: 1024 }, (_, place) => place.toString(36).padStart(4, "K")).join("");

  expect(scrub(`a ${secret} b ${btoa(secret)} c`, secret)).toMatch(/^a \[masked] b \[masked]=* c$/);
});
