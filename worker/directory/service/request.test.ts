import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { RequestTemplate } from "../../../shared/wire/request-template.ts";
import { fillRequest, MisplacedArgument } from "./request.ts";

const SECRET = "made-up-secret";
const fill = (template, args) =>
  fillRequest(RequestTemplate.parse({ method: "POST", url: "https://api.test/", ...template }), args, SECRET);
const pathWith = (value) => fill({ url: "https://api.test/a/{{value}}/b" }, { value }).url.href;

const PIECES = [
  ..."./\\?#&=;%\"'{}:@ +é\r\n",
  "..",
  "%2e",
  "%2F",
  "{{secret}}",
  "{{other}}",
  "$&",
  "$`",
  "a",
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));

test.each([
  "",
  ".",
  "..",
  ".. ",
  "..;x",
  "a/b",
  "a\\b",
  "%2e%2E",
  ".%2e",
  "%252e%252e",
  "a%2Fb",
  "a%255cb",
  "．．",
  "a\nb",
  "%00",
  "\ud800",
  ["/"],
])("%j cannot be a step of a path", (value) => expect(() => pathWith(value)).toThrow(MisplacedArgument));

test.each([
  ["v1.2", "v1.2"],
  [".github", ".github"],
  ["a?b#c", "a%3Fb%23c"],
  ["50% off", "50%25%20off"],
  ["{{secret}}", "%7B%7Bsecret%7D%7D"],
  [7, "7"],
])("%j can", (value, step) => expect(pathWith(value)).toBe(`https://api.test/a/${step}/b`));

test("whatever an argument holds, the service reads just that, in just its place", () => {
  const fields = { whole: "{{value}}", part: "<{{value}}>", other: "{{other}}" };
  const check = (value) => {
    const args = { value, other: "fixed" };
    const expected = { whole: value, part: `<${value}>`, other: "fixed" };
    const { url, body } = fill({ query: fields, json: fields }, args);

    expect([url.origin, url.pathname, url.hash]).toEqual(["https://api.test", "/", ""]);
    expect([...url.searchParams]).toEqual(Object.entries(expected));
    expect(JSON.parse(body)).toEqual(expected);
    expect([...new URLSearchParams(fill({ form: fields }, args).body)]).toEqual(Object.entries(expected));
  };
  assertProperty(fc.property(awkward, check), 500);
});

test("a header takes one line", () => {
  const headerWith = (value) => fill({ headers: { "X-Tag": "{{value}}" } }, { value }).headers.get("x-tag");

  expect(headerWith("{{secret}}")).toBe("{{secret}}");
  expect(headerWith(undefined)).toBeNull();
  for (const value of ["a\r\nX-Admin: 1", "a\nb", ["a", "\0"]])
    expect(() => headerWith(value)).toThrow(MisplacedArgument);
});

test("an argument keeps its type, a list repeats its field, and what is not given is left out", () => {
  const fields = { tags: "{{tags}}", absent: "{{constructor}}" };
  const { url, body } = fill(
    { query: fields, json: { in: [fields, "{{absent}}"] } },
    { tags: ["a b", { x: "{{secret}}" }] },
  );

  expect(url.searchParams.getAll("tags")).toEqual(["a b", '{"x":"{{secret}}"}']);
  expect(url.searchParams.has("absent")).toBe(false);
  expect(JSON.parse(body)).toEqual({ in: [{ tags: ["a b", { x: "{{secret}}" }] }] });
});

test("an argument cannot stand in for the secret", () => {
  const { headers } = fill(
    { headers: { a: "{{secret}}", b: "Basic {{secret_base64}}" } },
    { secret: "mine" },
  );

  expect([headers.get("a"), headers.get("b")]).toEqual([SECRET, `Basic ${btoa(SECRET)}`]);
});
