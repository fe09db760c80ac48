import { expect, test } from "vitest";
import { readableText } from "./readable.ts";

test("a page in Windows-1252 keeps its quotes and its euro sign", () => {
  const body = Buffer.from("\x935 \x80\x94", "latin1");
  expect(readableText({ body, contentType: "text/plain; charset=iso-8859-1" })).toBe("“5 €”");
});
