import * as z from "zod";

/** What the browser is asked to open. The gate and the runner both read it here, so that they cannot differ. */
export type Address =
  | { kind: "web"; href: string; origin: string }
  /** `tail` is its query and fragment. */
  | { kind: "file"; path: string; tail: string }
  | { kind: "other" };

const SCHEME = /^[a-z][a-z0-9+.-]*:/i;
const BARE_HOST = /^(?:localhost|\d+(?:\.\d+){3}|(?:[\w.-]+|\[[\da-f:]+\]):\d+)(?:[/?#]|$)/i;

/** The names under which dev servers announce themselves. The rest of 127.0.0.0/8 is the host's. */
const LOOPBACK_NAME = /^(?:(?:.+\.)?localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;

/** Takes a URL, a host and port with no scheme, or a path. */
export function readAddress(written: string): Address {
  const text = written.trim();
  if (BARE_HOST.test(text)) return readAddress(`http://${text}`);
  if (!SCHEME.test(text)) {
    const end = text.search(/[?#]|$/);
    return { kind: "file", path: text.slice(0, end), tail: text.slice(end) };
  }
  if (!z.url().safeParse(text).success) return { kind: "other" };
  const url = new URL(text);
  if (/^https?:$/.test(url.protocol)) return { kind: "web", href: url.href, origin: originOf(url.href) };
  if (url.protocol !== "file:" || url.host !== "") return { kind: "other" };
  return { kind: "file", path: decodePath(url.pathname), tail: url.search + url.hash };
}

/** A WebSocket has the origin of the server that it upgrades from, and a name is the same with a dot at its end. */
export function originOf(href: string): string {
  const url = new URL(href.replace(/^ws/, "http"));
  url.hostname = url.hostname.replace(/(?<!\.)\.+$/, "");
  return url.origin;
}

/** Whether it leads into the sandbox, in a run that has one. */
export function isLoopback(origin: string): boolean {
  return LOOPBACK_NAME.test(new URL(origin).hostname);
}

/** Unlike `decodeURIComponent`, it takes a stray % for itself, as browsers do. */
export function decodePath(pathname: string): string {
  return new URLSearchParams(`path=${pathname.replace(/[&+]/g, encodeURIComponent)}`).get("path") ?? "";
}
