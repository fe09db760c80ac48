import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { VERSION } from "../../shared/version.ts";
import { useGateway } from "../support/gateway.ts";
import { declaredInterface } from "./interface/declared.ts";
import { releasePath } from "./releases.ts";
import { tour } from "./tour.ts";

const gateway = useGateway();

test(`evals/releases/${VERSION} is written from this build`, async () => {
  const tag = spawnSync("git", ["tag", "--list", `v${VERSION}`], { encoding: "utf8" }).stdout;
  expect(tag, "That release is out, so its record stays as it is. Raise the version first.").toBe("");
  const { outputs, sample, facts } = await tour();
  const asJson = (value: object) => `${JSON.stringify(value, null, 1)}\n`;
  const files = {
    "interface.json": asJson(await declaredInterface(gateway)),
    "outputs.json": asJson(outputs),
    "facts.json": asJson(facts),
  };

  rmSync(releasePath(VERSION), { recursive: true, force: true });
  writeFiles(releasePath(VERSION), files);
  writeFiles(releasePath(VERSION, "sample"), sample);
});
