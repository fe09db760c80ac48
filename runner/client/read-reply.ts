import type * as z from "zod";
import { isJsonObject } from "../../shared/json.ts";
import { partAt } from "../../shared/json-pointer.ts";

/**
 * Checks a reply, passing over the fields that a newer gateway has added, even where the schema also serves
 * for requests and so is strict. A value that it does not know is never passed over, nor guessed at.
 */
export function readReply<Reply>(schema: z.ZodType<Reply>, body: unknown): z.ZodSafeParseResult<Reply> {
  const checked = schema.safeParse(body);
  if (checked.success) return checked;
  for (const issue of checked.error.issues) {
    // Shown, saved or copied without one of its conditions, a policy's rule would be another rule.
    if (issue.code !== "unrecognized_keys" || issue.path.includes("rules")) return checked;
    const holder = partAt(body, issue.path);
    if (isJsonObject(holder)) for (const key of issue.keys) delete holder[key];
  }
  return schema.safeParse(body);
}
