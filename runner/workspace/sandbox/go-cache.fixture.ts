import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "../scratch.fixture.ts";

const GOCACHE = join(import.meta.dirname, "../../../node_modules/.cache/gatehouse/go-build");

/** A third of the compiler's time goes on optimising. */
const GOFLAGS = "'-gcflags=all=-N -l -dwarf=false'";

export const GO_PROJECT = {
  "go.mod": "module a\n",
  "a_test.go": 'package a\nimport "testing"\nfunc TestA(t *testing.T) { t.TempDir() }\n',
};

/** Copies Go's standard library into a sandbox's empty cache, so that it is compiled once for all tests. */
export async function fillGoCache(cache: string): Promise<void> {
  vi.stubEnv("GOFLAGS", GOFLAGS);
  onTestFinished(() => void vi.unstubAllEnvs());
  const cwd = scratchFolder({ ...GO_PROJECT, "go.mod": "module library\n" });
  await execa({ cwd, env: { GOCACHE } })`go test`;
  cpSync(GOCACHE, cache, { recursive: true });
}
