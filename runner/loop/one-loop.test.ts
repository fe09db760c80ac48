import { expect, test } from "vitest";

const SOURCES = import.meta.glob(
  ["../**/*.ts", "!../**/*.{test,fixture}.ts", "!../workflows/demo/sample/**"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

// No type keeps a workflow from growing a loop of its own, or a guard from calling its run a success.
test.each([
  ["opens a chat with the gateway", /\bnew Chat\(/, ["../client/run-gateway.ts"]],
  ["asks for a reply whose calls can be run", /\bgateway\s*\.reply\(/i, ["./loop.ts"]],
  ["takes a released call to run it", /\.claim\(/, ["./perform.ts"]],
  // `models test` has no loop and no answer: it reports whether its own trials passed.
  [
    "ends a run with success",
    /\boutcome: [^,}\n]*"success"/,
    ["../cli/commands/models/test.ts", "../verify/verifier.ts"],
  ],
])("no other file %s", (_, pattern, files) => {
  expect(Object.keys(SOURCES).filter((path) => pattern.test(SOURCES[path]))).toEqual(files);
});
