import { readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { needs } from "../../workspace/needs.fixture.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { throughHeldFolder } from "./held-folder.ts";
import { readChunks, saveFile } from "./regular-file.ts";

function swappable() {
  const [workspace, outside] = [scratchFolder({ "src/file": "" }), scratchFolder({ file: "decoy" })];
  const swap = () => {
    renameSync(`${workspace}/src`, `${workspace}/moved`);
    symlinkSync(outside, `${workspace}/src`);
  };
  return { workspace, outside, swap };
}

describe("a folder that becomes a link", needs("Linux"), () => {
  test("after its path was judged is neither read nor written", async () => {
    const { workspace, outside, swap } = swappable();
    swap();
    const read = buffer(readChunks(`${workspace}/src/file`, new AbortController().signal));
    await expect(read).rejects.toThrow("moved or replaced");
    for (const path of ["src/new", "src/deeper/new"]) {
      await expect(saveFile(`${workspace}/${path}`, Buffer.from(""))).rejects.toThrow("moved or replaced");
    }
    expect(readdirSync(outside)).toEqual(["file"]);
  });

  test("while it is held does not lead the write astray", async () => {
    const { workspace, outside, swap } = swappable();
    await throughHeldFolder(`${workspace}/src/new`, async (path) => {
      swap();
      writeFileSync(path, "");
    });
    expect([readdirSync(outside), readdirSync(`${workspace}/moved`)]).toEqual([["file"], ["file", "new"]]);
  });
});
