import { UsageError } from "../config/errors.ts";

const DEFAULT_IDLE_S = 15 * 60;

const INHERITED =
  /^(PATH|HOME|XDG_STATE_HOME|TMPDIR|LANG|TZ|NODE_EXTRA_CA_CERTS|(DY)?LD_LIBRARY_PATH|\w+_VISIBLE_DEVICES|GATEHOUSE_(DEBUG|DISCOVER|IDLE_S))$/;

/** How long the background host, or a model that it loaded, stays up unused. */
export function idleLimitMs(env: NodeJS.ProcessEnv = process.env): number {
  const seconds = Number(env.GATEHOUSE_IDLE_S || DEFAULT_IDLE_S);
  if (seconds > 0 && seconds <= 1_000_000) return seconds * 1000;
  throw new UsageError(
    "GATEHOUSE_IDLE_S is a number of seconds, above 0 and at most 1000000. Fix or unset it.",
  );
}

/** All that the host and llama-server inherit. They outlive the shell that started them, and keep none of its keys. */
export function inheritedEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED.test(name)));
}
