import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { whyTooNew } from "../../shared/newer-format.ts";
import { ApiError } from "../../shared/wire/errors.ts";

const FORMAT = 1;
const VERSION = `v${FORMAT}`;

/** While a key is being replaced, the next one seals, and both open. */
interface Keyring {
  GATEHOUSE_SECRET_KEY: string;
  GATEHOUSE_NEXT_SECRET_KEY?: string;
}

/** Encrypts a key with AES-GCM. `binding` is authenticated too, so the result opens for no other owner or URL. */
export async function sealKey(keyring: Keyring, binding: string, key: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const sealed = await crypto.subtle.encrypt(
    { name: "AES-GCM", iv, additionalData: utf8ToBytes(binding) },
    await deriveKey(keyring.GATEHOUSE_NEXT_SECRET_KEY ?? keyring.GATEHOUSE_SECRET_KEY),
    utf8ToBytes(key),
  );
  return [VERSION, bytesToHex(iv), bytesToHex(new Uint8Array(sealed))].join(".");
}

/** Undefined if it was sealed under another secret or binding. */
export async function openKey(
  keyring: Keyring,
  binding: string,
  sealedKey: string,
): Promise<string | undefined> {
  const tooNew = whyTooNew("A key that the gateway holds", /^v(\d+)\./.exec(sealedKey)?.[1], FORMAT);
  if (tooNew) throw new ApiError({ code: "not_configured", message: tooNew });
  const { GATEHOUSE_SECRET_KEY: current, GATEHOUSE_NEXT_SECRET_KEY: next } = keyring;
  const key = await openUnder(current, binding, sealedKey);
  return key === undefined && next !== undefined ? openUnder(next, binding, sealedKey) : key;
}

async function openUnder(
  workerSecret: string,
  binding: string,
  sealedKey: string,
): Promise<string | undefined> {
  const [, iv = "", sealed = ""] = sealedKey.split(".");
  try {
    const key = await crypto.subtle.decrypt(
      { name: "AES-GCM", iv: hexToBytes(iv), additionalData: utf8ToBytes(binding) },
      await deriveKey(workerSecret),
      hexToBytes(sealed),
    );
    return new TextDecoder().decode(key);
  } catch {
    return undefined;
  }
}

/** 32 bytes for one purpose, from which neither the Worker's secret nor another purpose's can be told. */
export async function deriveSecret(workerSecret: string, purpose: string): Promise<Uint8Array> {
  const material = await crypto.subtle.importKey("raw", utf8ToBytes(workerSecret), "HKDF", false, [
    "deriveBits",
  ]);
  const method = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: utf8ToBytes(purpose) };
  return new Uint8Array(await crypto.subtle.deriveBits(method, material, 256));
}

async function deriveKey(workerSecret: string): Promise<CryptoKey> {
  const secret = await deriveSecret(workerSecret, `gatehouse keys ${VERSION}`);
  return crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["encrypt", "decrypt"]);
}
