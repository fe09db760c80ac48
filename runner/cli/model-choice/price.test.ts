import { expect, test } from "vitest";
import { askForPrice } from "./price.ts";

test("the command that prices a model keeps all else that is known of it", () => {
  const routes = [
    { provider: "box", model: "team/coder" },
    { provider: "spare", model: "coder" },
  ];
  const plain = { id: "coder", context_window: 64_000, routes };
  const start = "models add coder --route box/team/coder --route spare/coder --window 64000";

  expect(askForPrice(plain)).toContain(`${start} --input-price USD --output-price USD`);
  expect(
    askForPrice({ ...plain, max_output_tokens: 8000, vision: true, recover_tool_calls: true }),
  ).toContain(`${start} --max-output 8000 --vision --recover-tool-calls --input-price`);
  expect(askForPrice({ ...plain, id: "default", alias_of: "coder" })).toContain(start);
});
