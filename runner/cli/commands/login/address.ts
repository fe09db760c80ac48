import { withoutApiPath } from "../../../client/environment.ts";
import { UsageError } from "../../../config/errors.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** A gateway's URL as it is saved. Errors do not repeat it: it may be a token, given by mistake. */
export function gatewayAddress(written: string): string {
  const url = URL.parse(written.trim());
  if (!url || !["http:", "https:"].includes(url.protocol))
    throw new UsageError("Give the gateway's URL, such as https://gatehouse.example.workers.dev.");
  if (url.username || url.password || url.search || url.hash)
    throw new UsageError("The URL takes no user name, ? or # part. The token is asked for, or piped in.");
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname))
    throw new UsageError(
      "Plain HTTP would show your tokens to the network. Use https://, or a loopback address.",
    );
  return withoutApiPath(url);
}
