// Ends a test run with what it skipped, and why. With NO_SKIPS set, a skip fails the run.

/** @typedef {import("vitest/node").TestCase} TestCase */

export default class SkipReporter {
  /** @param {readonly import("vitest/node").TestModule[]} modules */
  onTestRunEnd(modules) {
    const isStrict = Boolean(process.env.NO_SKIPS);
    const skipped = modules
      .flatMap((module) => [...module.children.allTests("skipped")])
      // A test that `-t` left out has no reason.
      .filter((test) => isStrict || lacksOf(test));
    for (const lacks of new Set(skipped.map(lacksOf))) {
      console.log(
        lacks ? `Skipped, since this machine has no working ${lacks}:` : "Skipped, with no reason given:",
      );
      for (const { module, fullName } of skipped.filter((test) => lacksOf(test) === lacks))
        console.log(`  ${module.relativeModuleId} > ${fullName}`);
      console.log();
    }
    if (isStrict && skipped.length > 0) {
      console.error("NO_SKIPS is set, so these skips fail the run.");
      process.exitCode = 1;
    }
  }
}

/**
 * As `needs` in runner/workspace/needs.fixture.ts recorded it.
 * @param {TestCase} test
 */
function lacksOf(test) {
  const meta = test.meta();
  return "lacks" in meta ? meta.lacks : undefined;
}
