import { expect, test } from "vitest";
import { idleLimitMs, inheritedEnvironment } from "./environment.ts";

test.each(["0", "-1", "soon", "1e9"])("GATEHOUSE_IDLE_S=%s is refused", (GATEHOUSE_IDLE_S) => {
  expect(() => idleLimitMs({ GATEHOUSE_IDLE_S })).toThrow("GATEHOUSE_IDLE_S");
});

test("the host inherits what programs need, and no key", () => {
  const needed = { PATH: "/bin", CUDA_VISIBLE_DEVICES: "1", GATEHOUSE_IDLE_S: "5" };
  const others = { GROQ_API_KEY: "k", HF_TOKEN: "k", GATEHOUSE_ADMIN_TOKEN: "k", NODE_OPTIONS: "--inspect" };
  expect(inheritedEnvironment({ ...needed, ...others })).toEqual(needed);
});
