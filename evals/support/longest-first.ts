import { BaseSequencer } from "vitest/node";

/** Short files that take long. The first waits for two real minutes. */
const LONG = /\/(?:lost-holds|deploy|embedded|validate)\.test\.ts$/;

/** With no timings from an earlier run vitest goes by size, and would end by waiting for these alone. */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (LONG.test(moduleId) ? 0 : moduleId.includes("/e2e/") ? 1 : 2);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
