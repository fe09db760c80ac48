import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { assertProperty, soupOf } from "./fuzz.fixture.ts";
import { Glob, globNames } from "./globs.ts";

const names = (glob, path) => globNames(glob, path, { anyCase: false });
const joined = (pieces, separator, maxLength) =>
  fc.array(pieces, { minLength: 1, maxLength }).map((chosen) => chosen.join(separator));

test.each([
  ["app/(admin)/**", "app/(admin)/page.tsx", true],
  ["app/(admin)/**", "app/admin/page.tsx", false],
  ["app/[...slug]/*.ts", "app/[...slug]/route.ts", true],
  ["pages/[id].*", "pages/[id].tsx", true],
  ["{db/migrations,ci}", "db/migrations/1.sql", true],
  ["./", "anything", true],
  ["/", "/etc/hosts", true],
  ["~", "~/../other", false],
  ["src/**.sql", "src/db/1.sql", true],
  ["{a,{b},c}", "c", true],
  ["{a,{b},c}", "{b}", true],
  ["{a,{b},c}", "b", false],
  ["{{name}}/*.{js,ts}", "{{name}}/a.ts", true],
  ["{a\\\\,b}", "b", true],
  ["[{,}]", ",", true],
  ["[\\]a]", "]", true],
  ["[\\]a]", "a", true],
  ["[\\]a]", "b", false],
  ["[A-\\]]", "Z", true],
  ["app/[[...slug]]/*.ts", "app/[[...slug]]/route.ts", true],
])("%s names %s: %s", (glob, path, expected) => expect(names(glob, path)).toBe(expected));

test("many wildcards do not make a match endless", () => {
  expect(names(`${"*a".repeat(40)}b`, "a".repeat(250))).toBe(false);
  expect(names(`${"**/a/".repeat(40)}b`, "a/".repeat(500))).toBe(false);
});

test.each([
  "src/!(safe)",
  "*.+(js|ts)",
  ".env?(.local)",
  "+(a)",
  "v{1..3}",
  "v{1..9..2}",
  "v{-1..1}",
  "[[:digit:]]",
  "!src/**",
  "src/[^/]*.ts",
  "[a[]",
  "*.{js,ts",
  "{a,b}".repeat(7),
])("%s is refused", (glob) => expect(Glob.safeParse(glob).success).toBe(false));

test("a glob names what picomatch says that it does", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    ".c",
    "*",
    "?",
    "[ab]",
    "[^a]",
    "[a-c]",
    "{a,bb}",
    "{a,{b,c}b}",
    "{a,{b},c}",
    "[\\]a]",
    "[a\\-c]",
  );
  const name = joined(piece, "", 3).filter((text) => !text.includes("**"));
  const glob = joined(fc.oneof(name, name, fc.constant("**")), "/", 3);
  const path = joined(joined(fc.constantFrom("a", "b", "c", ".c"), "", 3), "/", 4);
  // It is asked about a file inside the path, since it is not of one mind on whether `a/**` names `a`.
  const theirs = (pattern, text) => picomatch(`${pattern}/**/end`, { dot: true })(`${text}/end`);
  const property = fc.property(glob, path, (pattern, text) => {
    fc.pre(Glob.safeParse(pattern).success);
    expect(names(pattern, text)).toBe(theirs(pattern, text));
  });
  assertProperty(property, 500);
});

test("any path is named by itself with its marks escaped, and any glob that is accepted can be used", () => {
  const text = soupOf([..."ab/*?[]{},!^-()|@+"], 12);
  const property = fc.property(text, text, (glob, written) => {
    const path = written
      .split("/")
      .map((name) => name.replace(/^\.{0,2}$/, "x"))
      .join("/");
    expect(names(path.replace(/[\\*?[\]{}()|+@!]/g, "\\$&"), `${path}/below`)).toBe(true);
    expect(() => Glob.safeParse(glob).success && names(glob, path)).not.toThrow();
  });
  assertProperty(property, 500);
});
