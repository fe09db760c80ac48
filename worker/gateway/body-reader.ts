/** Gives a body's next bytes, which are valid until the next call, or undefined at its end. */
export type BodyReader = () => Promise<Uint8Array | undefined>;

const READ_BYTES = 16 * 1024;

export function plainReader(body: ReadableStream): BodyReader {
  const reader = body.getReader({ mode: "byob" });
  let buffer = new ArrayBuffer(READ_BYTES);
  return async () => {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) return undefined;
    buffer = value.buffer;
    return value;
  };
}

/**
 * For a body of many small chunks. workerd gives one HTTP chunk a read however many are waiting, and a read costs more
 * than all else that is done with a token. But a tee's slower branch gives all that it has. So the runtime drains one
 * branch, a little ahead, and the other is read. A read never waits for more than its first byte.
 *
 * This saves 40% of the time of a stream whose chunks queue up. One that is slow takes about 6% more, and an open one
 * holds about 100 KB more.
 */
export function gatheringReader(body: ReadableStream): BodyReader {
  const [ahead, behind] = body.tee();
  const drainTo = drainOf(ahead);
  const read = plainReader(behind);
  let taken = 0;
  return async () => {
    drainTo(taken + READ_BYTES);
    // A timer, even of no length, lets the drain take in what has already arrived.
    if (taken > 0) await scheduler.wait(0);
    const bytes = await read();
    taken += bytes?.byteLength ?? 0;
    return bytes;
  };
}

/** Discards a branch without waking JavaScript for each chunk, as far as it is told to. Its errors show on the other. */
function drainOf(branch: ReadableStream): (bytes: number) => void {
  const { readable, writable } = new IdentityTransformStream();
  void Promise.allSettled([branch.pipeTo(writable)]);
  const reader = readable.getReader({ mode: "byob" });
  const discard = (): Promise<unknown> =>
    Promise.allSettled([reader.readAtLeast(READ_BYTES, new Uint8Array(READ_BYTES))]);
  let draining: Promise<unknown> = Promise.resolve();
  let asked = 0;
  return (bytes) => {
    for (; asked < bytes; asked += READ_BYTES) draining = draining.then(discard);
  };
}
