import { createHash } from "node:crypto";
import { serve } from "../../runner/machine/serve.fixture.ts";

/** A GGUF with a real header, one tensor, and no model in it. */
export function fakeGguf(contextLength: number): Buffer {
  const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
  const text = (value: string) => [u64(value.length), Buffer.from(value)];
  const [UINT32, STRING] = [u32(4), u32(8)];
  return Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(1), u64(2)],
    ...[...text("general.architecture"), STRING, ...text("llama")],
    ...[...text("llama.context_length"), UINT32, u32(contextLength)],
    ...[...text("output.weight"), u32(1), u64(8), u32(0), u64(200_000)],
    Buffer.alloc(300_000, "weights"),
  ]);
}

/** Stands in for Hugging Face, with one repository, `acme/tiny`. As there, the files come from another origin. */
export async function startHub(files: Record<string, Buffer>) {
  const hub = {
    url: "",
    /** If set, the repository is gated, and this token opens it. */
    token: "",
    /** What the next download does wrong. */
    fault: undefined as "break off" | "corrupt" | "ignore range" | undefined,
    downloads: [] as { range?: string; authorization?: string }[],
  };
  const storage = await serve(({ url, headers: { range, authorization } }, response) => {
    const { fault } = hub;
    hub.fault = undefined;
    hub.downloads.push({ range, authorization });
    const start = range && fault !== "ignore range" ? Number.parseInt(range.slice("bytes=".length), 10) : 0;
    const body = Buffer.from(files[url.slice(1)].subarray(start));
    if (fault === "corrupt") body[body.length - 1] ^= 1;
    response.writeHead(start ? 206 : 200).end(fault === "break off" ? body.subarray(0, 1000) : body);
  });
  const siblings = Object.entries(files).map(([rfilename, bytes]) => ({
    rfilename,
    size: bytes.length,
    lfs: { sha256: createHash("sha256").update(bytes).digest("hex") },
  }));
  hub.url = await serve(({ url, headers }, response) => {
    const [, file] = url.split("/acme/tiny/resolve/c0ffee/");
    if (url === "/api/models/acme/tiny?blobs=true")
      return response.end(JSON.stringify({ sha: "c0ffee", siblings }));
    if (!file) return response.writeHead(401).end();
    const allowed = !hub.token || headers.authorization === `Bearer ${hub.token}`;
    if (!allowed) return response.writeHead(401, { "x-error-code": "GatedRepo" }).end();
    response.writeHead(302, { location: `${storage}/${file}` }).end();
  });
  return hub;
}
