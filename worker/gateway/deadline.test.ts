import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Deadline } from "./deadline.ts";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

test.each([
  ["is set to the same time", (deadline) => deadline.set(100), [100]],
  ["is moved later", (deadline) => deadline.set(300), [300]],
  ["is moved earlier", (deadline) => deadline.set(70), [70]],
  ["is suspended", (deadline) => deadline.suspend(), []],
  ["is stopped", (deadline) => deadline.stop(), []],
  [
    "is set again after a long suspension",
    (deadline) => {
      deadline.suspend();
      vi.advanceTimersByTime(500);
      deadline.set(600);
    },
    [600],
  ],
])("a deadline that %s", (_, change, expected) => {
  const passedAt = [];
  const deadline = new Deadline(() => passedAt.push(Date.now()));
  deadline.set(100);
  vi.advanceTimersByTime(50);

  change(deadline);
  vi.runAllTimers();

  expect(passedAt).toEqual(expected);
});
