import * as z from "zod";

/** Every error that the gateway gives, with its status and the `type` that OpenAI's clients expect. */
export const ERROR_CODES = {
  invalid_request: { status: 400, type: "invalid_request_error" },
  context_length_exceeded: { status: 400, type: "invalid_request_error" },
  model_unpriced: { status: 400, type: "invalid_request_error" },
  invalid_token: { status: 401, type: "authentication_error" },
  budget_exhausted: { status: 402, type: "insufficient_quota" },
  forbidden: { status: 403, type: "permission_error" },
  model_not_allowed: { status: 403, type: "permission_error" },
  not_found: { status: 404, type: "invalid_request_error" },
  model_not_found: { status: 404, type: "invalid_request_error" },
  conflict: { status: 409, type: "invalid_request_error" },
  request_too_large: { status: 413, type: "invalid_request_error" },
  rate_limited: { status: 429, type: "rate_limit_error" },
  budget_held: { status: 429, type: "rate_limit_error" },
  client_closed: { status: 499, type: "invalid_request_error" },
  internal_error: { status: 500, type: "server_error" },
  provider_error: { status: 502, type: "server_error" },
  channel_error: { status: 502, type: "server_error" },
  not_configured: { status: 503, type: "server_error" },
  provider_timeout: { status: 504, type: "server_error" },
} as const;
export type ErrorCode = keyof typeof ERROR_CODES;

export const ErrorBody = z.object({
  error: z.object({ message: z.string(), type: z.string(), code: z.string(), param: z.string().nullable() }),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

/** An error as plain data, which survives the trip out of a Durable Object. */
export interface Problem {
  code: ErrorCode;
  /** What happened, and what to do next. */
  message: string;
  /** The field at fault. */
  param?: string;
  retryAfterS?: number;
}

export class ApiError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function errorBody({ code, message, param }: Problem): ErrorBody {
  return { error: { message, type: ERROR_CODES[code].type, code, param: param ?? null } };
}

export function notFound(what: string, id: string): ApiError {
  return new ApiError({
    code: "not_found",
    message: `There is no ${what} "${id.slice(0, 200)}". Check the id against the list.`,
  });
}

/** All that a client learns of an unforeseen failure. */
export const UNFORESEEN = "The gateway failed on this request. Its log has the cause.";

/** Runners of every release tell a missing route from a missing record by these words. */
export function noSuchRoute(route: string): string {
  return `There is no ${route} here.`;
}

export function invalidField(param: string, message: string): ApiError {
  return new ApiError({ code: "invalid_request", message, param });
}

export function conflict(message: string): ApiError {
  return new ApiError({ code: "conflict", message });
}

export function forbidden(message: string, param?: string): ApiError {
  return new ApiError({ code: "forbidden", message, param });
}
