import { ApiError } from "../../shared/wire/errors.ts";
import type { Env } from "../env.ts";
import type { Platform } from "./platform.ts";
import type { Sender } from "./sender.ts";
import type { Shelves } from "./storage.ts";
import type { ChannelRow } from "./store.ts";

/** A channel, connected for one piece of work. Its row is read each time, so a new token takes effect at once. */
export interface Line {
  env: Env;
  channel: ChannelRow;
  platform: Platform;
  shelves: Shelves;
  sender: Sender;
}

/** A failure that another try would not cure. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.problem.code !== "channel_error";
}
