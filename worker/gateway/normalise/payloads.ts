import { createParser } from "eventsource-parser";
import { tryParseJson } from "../../../shared/json.ts";
import { Fault } from "./fault.ts";

export type Payload =
  /** One event of a stream, or the whole of a reply that was not streamed. */
  | { kind: "chunk" | "whole"; json: unknown }
  | { kind: "error"; json: unknown }
  | { kind: "done" }
  | { kind: "unreadable"; detail: string };

const MAX_PENDING_CHARACTERS = 16 * 1024 * 1024;

/** Splits a provider's body into payloads. It goes by the bytes, since content types are not to be trusted. */
export class PayloadParser {
  readonly #decoder = new TextDecoder();
  readonly #events = createParser({
    onEvent: ({ event, data }) => {
      for (const payload of readEvent(event, data)) this.#ready.push(payload);
    },
  });
  #ready: Payload[] = [];
  #format: "unknown" | "json" | "events" = "unknown";
  #json = "";
  /** Since the last payload. */
  #pending = 0;

  feed(bytes: Uint8Array): Payload[] {
    let text = this.#decoder.decode(bytes, { stream: true });
    if (this.#format === "unknown") {
      text = text.trimStart();
      if (text !== "") this.#format = /^[[{]/.test(text) ? "json" : "events";
    }
    if (this.#format === "json") this.#json += text;
    else this.#events.feed(text);
    this.#pending = this.#ready.length > 0 ? 0 : this.#pending + text.length;
    if (this.#pending > MAX_PENDING_CHARACTERS)
      throw new Fault({ kind: "runaway", detail: "sent an event of over 16 MiB" });
    return this.#ready.splice(0);
  }

  end(): Payload[] {
    if (this.#format === "json") {
      const json = tryParseJson(this.#json);
      return [
        json === undefined ? { kind: "unreadable", detail: "sent broken JSON" } : { kind: "whole", json },
      ];
    }
    // The last event may lack its blank line. If it was cut short, the reply shows as unfinished.
    this.#events.feed("\n\n");
    return this.#ready.splice(0).filter(({ kind }) => kind !== "unreadable");
  }
}

function readEvent(event: string | undefined, data: string): Payload[] {
  const json = tryParseJson(data);
  if (event === "error") return [{ kind: "error", json: json ?? data }];
  if (json !== undefined) return [{ kind: "chunk", json }];
  // Events that lack the blank line between them arrive as one.
  if (data.includes("\n")) return data.split("\n").flatMap((line) => readEvent(event, line));
  if (data.trim() === "[DONE]") return [{ kind: "done" }];
  const isPadding = data.trim() === "" || (event !== undefined && event !== "message");
  return isPadding ? [] : [{ kind: "unreadable", detail: "sent an event that is not JSON" }];
}
