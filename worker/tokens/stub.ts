import type { Account } from "../account/account.ts";

type Remote<Method> = Method extends (...args: infer Args) => infer Result
  ? (...args: Args) => Promise<Awaited<Result>>
  : never;

/** Cloudflare's own stub type loses every result that holds JSON of unknown shape, such as a call's arguments. */
export type AccountStub = {
  [Name in Exclude<keyof Account, keyof DurableObject | keyof Rpc.DurableObjectBranded>]: Remote<
    Account[Name]
  >;
};

/** These only read, or take effect once however often they are asked. */
const REPEATABLE: ReadonlySet<PropertyKey> = new Set<keyof AccountStub>([
  "balance",
  "chain",
  "execute",
  "findPass",
  "flush",
  "getApproval",
  "getRun",
  "isRevoked",
  "listGrants",
  "redeem",
  "renew",
  "revoke",
  "settle",
  "standing",
]);

const BACKOFF_MS = [50, 500];

/**
 * Cloudflare restarts an Account at every deployment, and whenever it moves it. That fails the calls in flight, and all
 * later ones on the same stub. So each call here gets a new stub, and one that can be repeated is.
 */
export function lastingStub(connect: () => AccountStub): AccountStub {
  const method =
    (name: PropertyKey) =>
    (...args: unknown[]): Promise<unknown> => {
      const call = async (): Promise<unknown> => Reflect.get(connect(), name)(...args);
      return REPEATABLE.has(name) ? withRetries(call) : call();
    };
  // With a `then`, it would be taken for a promise.
  return new Proxy(Object.create(null), { get: (_, name) => (name === "then" ? undefined : method(name)) });
}

async function withRetries(call: () => Promise<unknown>): Promise<unknown> {
  for (const backoffMs of BACKOFF_MS) {
    try {
      return await call();
    } catch (error) {
      // Another try would add to the load.
      if (error instanceof Error && "overloaded" in error) throw error;
    }
    await scheduler.wait(backoffMs * (0.5 + Math.random()));
  }
  return call();
}
