import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { isMcpTool } from "../../../shared/mcp.ts";
import { prefixOf, toolNameOf } from "./names.ts";

const name = fc.string({
  unit: fc.constantFrom("a", "_", "__", "-", ".", " ", "é", "long".repeat(9)),
  maxLength: 5,
});

test("any two tools get valid names that differ, and no server's prefix covers another's tool", () => {
  assertProperty(
    fc.property(name, name, name, name, (server, tool, otherServer, otherTool) => {
      const [one, other] = [toolNameOf(server, tool), toolNameOf(otherServer, otherTool)];
      expect(isMcpTool(one)).toBe(true);
      expect(one === other).toBe(server === otherServer && tool === otherTool);
      expect(other.startsWith(prefixOf(server))).toBe(server === otherServer);
    }),
    1000,
  );
});
