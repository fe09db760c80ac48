import type { DialectName } from "../../../shared/wire/providers.ts";
import type { ReasoningForm } from "../normalise/text.ts";

/** How a kind of server wants a request written. Replies need no such table: one normaliser reads them all. */
export interface Dialect {
  /** Where the reasoning in history goes. `unchanged` also keeps other providers' fields. */
  reasoning: ReasoningForm | "dropped" | "unchanged";
  /** It wants reasoning back in whichever form the model gave it. `reasoning` is then the first guess. */
  mirrorsReasoning?: true;
  /** The assistant's turns that it rejects if they have no reasoning. */
  requiresReasoning?: "with calls" | "always";
  /** It wants `reasoning_details` back. */
  reasoningDetails?: true;
  /** It wants `extra_content` back on tool calls. */
  signsCalls?: true;
  callIds?: "nine characters" | "name and index";
  /** It rejects `content: null`. */
  emptyContent?: true;
  /** It rejects an assistant's turn that has neither text nor calls. */
  noBlankTurns?: true;
  /** It rejects a user message straight after a tool result. */
  answersTools?: true;
  /** It rejects `stream_options`, and reports usage without being asked. */
  noStreamOptions?: true;
  /** It rejects these of OpenAI's parameters, which do not bear on the reply. */
  unknownParameters?: string[];
  /** Its name for `seed`. */
  seed?: string;
  /** It rejects a `name` on any message but a tool's result. */
  noNames?: true;
  /** It rejects text in parts, or makes a message of each and forgets which call a result belongs to. */
  joinsParts?: true;
  /** It rejects a tool unless each part of its schema has a type, in one place. */
  typedSchemas?: true;
  noToolChoice?: true;
  singleChoice?: true;
  /** It drops old messages from a prompt that is too long, and does not say so. */
  dropsOverflow?: true;
  /** It may be running on a slow machine. */
  selfHosted?: true;
}

export const DIALECTS: Record<DialectName, Dialect> = {
  openai: { reasoning: "unchanged" },
  "llama.cpp": { reasoning: "reasoning_content", selfHosted: true },
  ollama: {
    reasoning: "reasoning",
    selfHosted: true,
    joinsParts: true,
    noToolChoice: true,
    singleChoice: true,
    dropsOverflow: true,
  },
  vllm: { reasoning: "reasoning", selfHosted: true },
  "workers-ai": { reasoning: "reasoning", emptyContent: true, joinsParts: true },
  openrouter: { reasoning: "reasoning", reasoningDetails: true },
  groq: { reasoning: "dropped", singleChoice: true },
  together: { reasoning: "reasoning", mirrorsReasoning: true },
  fireworks: { reasoning: "reasoning_content", mirrorsReasoning: true },
  deepseek: { reasoning: "reasoning_content", requiresReasoning: "always", singleChoice: true },
  moonshot: {
    reasoning: "reasoning_content",
    requiresReasoning: "with calls",
    callIds: "name and index",
    noBlankTurns: true,
    typedSchemas: true,
  },
  mistral: {
    reasoning: "dropped",
    callIds: "nine characters",
    answersTools: true,
    noBlankTurns: true,
    noStreamOptions: true,
    unknownParameters: ["user", "safety_identifier", "store", "service_tier"],
    seed: "random_seed",
    noNames: true,
  },
  zai: { reasoning: "reasoning_content", noToolChoice: true },
  gemini: { reasoning: "dropped", signsCalls: true, unknownParameters: ["store", "metadata"] },
};
