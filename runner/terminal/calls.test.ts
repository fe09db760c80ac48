import { expect, test } from "vitest";
import { resultOf } from "../extensions/mcp/result.ts";
import { gistOf } from "./calls.ts";

test("the gist of an MCP tool's failure has the server's reason", () => {
  const result = resultOf({
    isError: true,
    content: [{ type: "text", text: "No such note.\nTry another." }],
  });

  expect(gistOf(result)).toBe("The tool reports an error. No such note.");
});
