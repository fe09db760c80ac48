/** Something that a provider did wrong, as it was observed. */
export type FaultDetails =
  /** It said so itself: with an HTTP status, or with none from inside a 200. */
  | { kind: "error"; body: unknown; status?: number; retryAfter?: string | null }
  /** `detail` completes a sentence that starts with the provider's name. */
  | { kind: "malformed"; detail: string }
  /** It went past a limit on size, and would again. */
  | { kind: "runaway"; detail: string }
  | { kind: "timeout"; afterFirstToken: boolean }
  /** Cloudflare gave up on it before we did. */
  | { kind: "edge timeout" };

export class Fault extends Error {
  readonly details: FaultDetails;

  constructor(details: FaultDetails) {
    super(details.kind);
    this.details = details;
  }
}
