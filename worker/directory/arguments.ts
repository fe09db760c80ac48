import type * as z from "zod";
import { describeIssue } from "../../shared/issues.ts";
import { isJsonObject, type JsonObject, MAX_JSON_DEPTH, tryParseJson } from "../../shared/json.ts";

/** Why a call's arguments cannot be judged, as a sentence for the model. */
export class ArgumentsError extends Error {}

/** Reads a call's arguments, forgiving the slips that have one meaning. Broken JSON is never repaired. */
export function parseArguments(text: string): JsonObject | undefined {
  const once = text.trim() === "" ? {} : parseShallow(text);
  const parsed = typeof once === "string" ? parseShallow(once) : once;
  return isJsonObject(parsed) ? parsed : undefined;
}

/** Models send null for a field that they mean to leave out, and "30" for 30. */
export function coerceFields(value: JsonObject, { properties }: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, given]) => {
      const property = isJsonObject(properties) ? properties[name] : undefined;
      if (!isJsonObject(property) || typeof property.type !== "string") return [[name, given]];
      return given === null ? [] : [[name, coerce(given, property.type)]];
    }),
  );
}

export function checked<Value>(schema: z.ZodType<Value>, args: JsonObject): Value {
  const result = schema.safeParse(args, { reportInput: true });
  if (result.success) return result.data;
  throw new ArgumentsError(describeIssue(result.error).message);
}

function parseShallow(text: string): unknown {
  return tryParseJson(text, MAX_JSON_DEPTH);
}

function coerce(value: unknown, type: string): unknown {
  if (type === "string") return typeof value === "number" ? String(value) : value;
  if (typeof value !== "string") return value;
  return parseShallow(type === "boolean" ? value.toLowerCase() : value) ?? value;
}
