import { expect, test } from "vitest";
import { maskSecrets } from "./mask.ts";

const BOT_TOKEN = `7000000001:AA${"x".repeat(33)}`;

test.each([
  [`TOKEN=${BOT_TOKEN}`, "TOKEN=[masked]"],
  [`/bot${BOT_TOKEN}/getMe`, "/bot[masked]/getMe"],
  [`secret: whsec_${"x".repeat(43)}=`, "secret: [masked]"],
  [`1700000000:${"a".repeat(40)} whsec_`, `1700000000:${"a".repeat(40)} whsec_`],
])("the secrets of a channel and a webhook are masked: %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});
