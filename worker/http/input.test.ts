import { expect, test } from "vitest";
import { ChatRequest } from "../../shared/wire/chat.ts";
import { NewPolicy } from "../../shared/wire/policies.ts";
import { validate } from "./input.ts";

test("a long list is refused at its first wrong item", () => {
  let checked = 0;
  const message = {
    toJSON: () => ({}),
    get role() {
      return checked++;
    },
  };

  expect(() => validate(ChatRequest, { model: "a", messages: Array(10_000).fill(message) })).toThrow(
    '"messages[0].role"',
  );
  expect(checked).toBeLessThan(10);
});

test("a misspelled field is named, and not the one that is missing because of it", () => {
  expect(() => validate(NewPolicy, { idd: "a" })).toThrow('Unknown field "idd". Did you mean "id"?');
});
