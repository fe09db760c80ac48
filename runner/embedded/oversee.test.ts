import { mkdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { gatewayPath } from "./layout.ts";
import { takeLease } from "./leases.ts";
import { overseeHost } from "./oversee.ts";
import { stopGateway } from "./stop.ts";

test("after the gateway is stopped, a command that was using it neither starts it nor sends anything", async () => {
  const [home, exchange] = [scratchFolder(), vi.fn()];
  mkdirSync(gatewayPath(home, "hostLock"), { recursive: true });
  takeLease(home);
  const oversee = overseeHost(home, "http://gateway.invalid", vi.fn());
  await stopGateway(home);

  await expect(oversee(exchange)).rejects.toThrow("The embedded gateway was stopped.");
  expect(exchange).not.toHaveBeenCalled();
});
