import { BaseSequencer } from "vitest/node";

/** It waits for two real minutes, so it starts before anything else. */
const WAITS = /\/lost-holds\.test\.ts$/;
/** Short files that take long. */
const LONG = /\/(?:bench|crashes|deploy|embedded|validate|browser)\.test\.ts$/;

/**
 * With no timings from an earlier run vitest goes by size, and would end by waiting for the long files alone. Each
 * project's files stay together, since a process that changes project has to load everything again.
 */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}

function rankOf({ moduleId, project }) {
  const reasons = [
    WAITS.test(moduleId),
    project.name !== "node",
    LONG.test(moduleId),
    moduleId.includes("/e2e/"),
  ];
  return [...reasons, true].indexOf(true);
}
