import * as z from "zod";
import { Todo } from "../../shared/capabilities.ts";

/** Facts about what a tool did. The fold takes them in; the model never sees them. */
const ToolDetails = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("command"),
    /** Null when a signal ended it. */
    exit_code: z.int().nullable(),
    duration_ms: z.number(),
    /** Where the output is kept, while the run lasts, if it was too long for the result. */
    output_path: z.string().optional(),
  }),
  z.object({
    kind: z.enum(["read", "write"]),
    /** Absolute, with links resolved. */
    path: z.string(),
    /** Of the whole file, as the tool left it. */
    sha256: z.string(),
  }),
  z.object({ kind: z.literal("todos"), todos: z.array(Todo) }),
  /** For a chat. It arrived only if the result is `ok`. */
  z.object({ kind: z.literal("message"), text: z.string() }),
]);

/** A stretch of a file, by its real path. Lines count from 1. */
export const Lines = z.object({ path: z.string(), first: z.int(), last: z.int() });
export type Lines = z.infer<typeof Lines>;

export const ToolResult = z.object({
  ok: z.boolean(),
  /** What the model sees. A tool keeps it under `MAX_RESULT_BYTES`. */
  content: z.string(),
  /** A data URL, shown to a model that can see. */
  image: z.string().optional(),
  details: ToolDetails.optional(),
  /** The lines of files that are in `content`, which an answer may then cite. */
  shown: z.array(Lines).optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

export const MAX_RESULT_BYTES = 24_000;
