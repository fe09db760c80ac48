import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { serve } from "../../machine/serve.fixture.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { download } from "./download.ts";
import { findOnHub } from "./hub.ts";

afterEach(() => vi.unstubAllEnvs());

async function useHub(answer) {
  vi.stubEnv("HF_ENDPOINT", await serve((_, response) => answer(response)));
  vi.stubEnv("HF_TOKEN", "");
}

test("a list of files that never ends is not waited for", async () => {
  await useHub((response) => response.write(Buffer.alloc(33_000_000, " ")));
  await expect(findOnHub({ repo: "acme/tiny" })).rejects.toThrow("did not answer as Hugging Face does");
});

test("a list of files that breaks off is the network's fault", async () => {
  await useHub((response) => response.write("{", () => response.destroy()));
  await expect(findOnHub({ repo: "acme/tiny" })).rejects.toThrow(/^Cannot reach .* Check the network/);
});

test("a download that goes on past its published size is stopped and discarded", async () => {
  await useHub((response) => response.write("eleven long"));
  const [file, folder] = [{ repo: "acme/tiny", commit: "c0ffee", path: "a.gguf", size: 10 }, scratchFolder()];

  await expect(download(file, folder, vi.fn())).rejects.toThrow("does not match its published size");
  expect(readdirSync(folder)).toEqual(["a.gguf.lock"]);
});
