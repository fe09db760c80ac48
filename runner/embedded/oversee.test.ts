import { mkdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { UNFORESEEN } from "../../shared/wire/errors.ts";
import { GatewayError } from "../client/api.ts";
import { tryLock } from "../machine/lock.ts";
import { ownMark } from "../machine/processes.ts";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { publishHost } from "./host-record.ts";
import { gatewayPath, makeGatewayFolder } from "./layout.ts";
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

test.each([
  [UNFORESEEN, /^The embedded gateway failed\. The cause should be in .*host\.log/],
  ["The gateway lost track of this call.", /^The gateway lost track of this call\.$/],
])("an internal error leads to the log only if it gives no cause: %s", async (message, expected) => {
  const [home, url, mark] = [scratchFolder(), "http://gateway.invalid", ownMark()];
  makeGatewayFolder(home);
  onTestFinished(tryLock(gatewayPath(home, "hostLock")));
  const build = { version: "", fingerprint: "", started_at: "", front: { url, key: "" } };
  publishHost(home, { ...build, url, host: mark, workerd: mark, background: true });
  const exchange = () => Promise.reject(new GatewayError({ code: "internal_error", message }));

  await expect(overseeHost(home, url, vi.fn())(exchange)).rejects.toThrow(expected);
});
