import * as z from "zod";
import { Alias } from "./aliases.ts";
import { Id, JsonObject } from "./fields.ts";
import { ParametersSchema } from "./json-schema.ts";
import { PageQuery } from "./lists.ts";
import { RequestTemplate } from "./request-template.ts";

/** What using a capability can do. The gate reasons from this, not from the name. */
export const Effect = z.enum(["internal", "read", "write", "execute", "browse"]);
export type Effect = z.infer<typeof Effect>;

export const MAX_NAME_CHARACTERS = 64;
const MAX_DESCRIPTION_CHARACTERS = 2000;

/** What every provider accepts as a tool's name. */
const CapabilityName = z
  .string()
  .max(MAX_NAME_CHARACTERS)
  .regex(/^[A-Za-z_][\w-]*$/, "use letters, digits, _ and -, starting with a letter");

/** Written for the model. */
const Description = z.string().trim().min(1).max(MAX_DESCRIPTION_CHARACTERS);

/** With a `request` the Worker runs it. Without one, it describes a tool that some client runs. */
export const NewCapability = z.strictObject({
  name: CapabilityName,
  description: Description,
  parameters: ParametersSchema.default({ type: "object", properties: {} }),
  effect: Effect.exclude(["browse"])
    .optional()
    .describe("For a request, `read` if its method is GET or HEAD and otherwise `write`, unless this says."),
  aliases: z.array(Alias).max(50).optional(),
  enabled: z
    .boolean()
    .optional()
    .describe("Left out, it stays as it was, so that adding a capability again does not switch it back on."),
  request: RequestTemplate.optional(),
  secret: z
    .string()
    .trim()
    .min(8)
    .max(4096)
    .regex(/^[ -~]*$/, "a secret is one line of printable ASCII")
    .optional()
    .describe(
      "Left out, the stored one is kept while the origin stays the same. A shorter one could not be told from a reply's own text.",
    ),
});
export type NewCapability = z.infer<typeof NewCapability>;

/** The part of it that the gate and the Worker act on. */
export type CapabilityDefinition = Pick<NewCapability, "parameters" | "aliases" | "request"> & {
  effect: Effect;
};

export const CapabilityPatch = z.strictObject({ description: Description, enabled: z.boolean() }).partial();
export type CapabilityPatch = z.infer<typeof CapabilityPatch>;

export const Capability = z.object({
  name: z.string(),
  description: z.string(),
  parameters: JsonObject.describe("The JSON Schema of its arguments."),
  effect: Effect,
  runs_in: z.enum(["runner", "worker"]),
  origin: z.string().optional().describe("Where the Worker sends it."),
  aliases: z.array(Alias).optional(),
  enabled: z.boolean(),
  built_in: z.boolean(),
});
export type Capability = z.infer<typeof Capability>;

/** What an admin sees. */
export const CapabilityDetails = Capability.extend({
  request: RequestTemplate.optional(),
  has_secret: z.boolean().optional(),
});
export type CapabilityDetails = z.infer<typeof CapabilityDetails>;

export const CapabilityQuery = PageQuery.extend({
  q: z.string().max(500).optional().describe("Words to search for. The best match comes first."),
  runs_in: Capability.shape.runs_in.optional(),
});

/** `refused`: nothing was sent. `unknown`: it may have been, and no answer was seen. */
export const ExecutionStatus = z.enum(["ok", "failed", "refused", "unknown"]);

/** What the Worker saw when it sent an action. */
export const Execution = z.object({
  action_id: Id,
  capability: z.string(),
  status: ExecutionStatus,
  http_status: z.int().nullable(),
  body: z.string().describe("The start of the reply, without the secret."),
  truncated: z.boolean(),
  error: z.string().nullable().describe("What went wrong, where the status and the body do not say."),
});
export type Execution = z.infer<typeof Execution>;

/** What the Worker is to send if a call is released. */
export interface Order {
  capability: string;
  /** Of the capability, when the call was judged. */
  revision: string;
  arguments: z.infer<typeof JsonObject>;
}
