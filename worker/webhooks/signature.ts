import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { decodeBase64, encodeBase64 } from "hono/utils/encode";

const PREFIX = "whsec_";

/** The headers of Standard Webhooks (standardwebhooks.com), so that any of its libraries can check a request. */
export function signedHeaders(
  secret: string,
  message: { id: string; body: string },
  now: number,
): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const key = decodeBase64(secret.slice(PREFIX.length));
  const signature = hmac(sha256, key, utf8ToBytes(`${message.id}.${timestamp}.${message.body}`));
  return {
    "webhook-id": message.id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${encodeBase64(signature.buffer)}`,
  };
}

export function newSigningSecret(): string {
  return PREFIX + encodeBase64(crypto.getRandomValues(new Uint8Array(32)).buffer);
}
