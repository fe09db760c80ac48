import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { carryOut } from "./carry-out.ts";

test("when D1 fails before a request leaves, it is known not to have been sent, and the cause is logged", async () => {
  const log = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => log.mockRestore());

  // This database has had no migration, so every query fails.
  const sighting = await carryOut(env, { capability: "deploy", revision: "1", arguments: {} });

  expect(sighting).toMatchObject({ status: "refused", error: expect.stringMatching(/^Nothing was sent/) });
  expect(log).toHaveBeenCalledOnce();
});
