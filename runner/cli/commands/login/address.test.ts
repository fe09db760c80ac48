import { expect, test } from "vitest";
import { gatewayAddress } from "./address.ts";

test.each([
  ["https://Gate.Example:443/v1/", "https://gate.example"],
  [" https://gate.example/team/v1 ", "https://gate.example/team"],
  ["https://gate.example/v1/chat/completions", "https://gate.example"],
  ["https://gate.example/console", "https://gate.example"],
  ["https://gate.example/console/approvals", "https://gate.example"],
  ["https://gate.example/console/v1", "https://gate.example/console"],
  ["http://localhost:8787", "http://localhost:8787"],
  ["http://127.1:8787", "http://127.0.0.1:8787"],
  ["http://[::1]:8787/", "http://[::1]:8787"],
])("%s is saved as %s", (written, url) => expect(gatewayAddress(written)).toBe(url));

test.each(["gate.example", "192.168.1.5", "127.0.0.1.gate.example", "localhost.gate.example", "0.0.0.0"])(
  "plain HTTP to %s is refused",
  (host) => expect(() => gatewayAddress(`http://${host}`)).toThrow(/^Plain HTTP/),
);

test.each(["hunter2", "ftp://hunter2", "https://me:hunter2@gate.example", "https://gate.example?t=hunter2"])(
  "%s is refused without being repeated",
  (written) => expect(() => gatewayAddress(written)).toThrow(/^(?!.*hunter2)/),
);
