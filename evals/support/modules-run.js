// Runs the built bundle with these arguments, and lists on standard error the source files of which anything ran.
import { readFileSync } from "node:fs";
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";

const bundle = new URL("../../dist/runner.js", import.meta.url);
const session = new Session();
session.connect();
session.post("Profiler.enable");
session.post("Profiler.startPreciseCoverage", { callCount: true });

process.once("exit", () =>
  session.post("Profiler.takePreciseCoverage", (_, { result }) => {
    // The bundler sets up each module in a function that is named for its path.
    for (const { functionName, ranges } of result.flatMap(({ functions }) => functions))
      if (functionName.endsWith(".ts") && ranges[0].count > 0) console.error(functionName);
  }),
);
runInThisContext(readFileSync(bundle, "latin1"), bundle.href)(createRequire(bundle), bundle.href);
