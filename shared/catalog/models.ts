import type { HostedProviderId } from "./providers.ts";

// The figures were read on 2026-07-02 from models.dev (Copyright (c) 2025 models.dev, MIT License).

/** How one provider serves a model. Prices are US dollars a million tokens. */
type Terms = [
  name: string,
  window: number,
  maxOutput: number,
  input: number,
  output: number,
  cached?: number,
];

/**
 * Open-weight models that call tools, by short id. The first that a gateway serves is its default, so the
 * order is a judgement, not a measurement: how well each suits a coding agent on $10 a day.
 */
export const CATALOG: Record<string, Partial<Record<HostedProviderId, Terms>>> = {
  "deepseek-v4-pro": {
    deepseek: ["deepseek-v4-pro", 1_000_000, 384_000, 0.435, 0.87, 0.003625],
    fireworks: ["accounts/fireworks/models/deepseek-v4-pro", 1_000_000, 384_000, 1.74, 3.48, 0.145],
    together: ["deepseek-ai/DeepSeek-V4-Pro", 512_000, 384_000, 1.74, 3.48, 0.2],
    openrouter: ["deepseek/deepseek-v4-pro", 1_048_576, 384_000, 0.435, 0.87, 0.003625],
  },
  "kimi-k2.7-code": {
    moonshot: ["kimi-k2.7-code", 262_144, 262_144, 0.95, 4, 0.19],
    fireworks: ["accounts/fireworks/models/kimi-k2p7-code", 262_000, 262_000, 0.95, 4, 0.19],
    together: ["moonshotai/Kimi-K2.7-Code", 262_144, 131_072, 0.95, 4, 0.19],
    "workers-ai": ["@cf/moonshotai/kimi-k2.7-code", 262_144, 262_144, 0.95, 4, 0.19],
    openrouter: ["moonshotai/kimi-k2.7-code", 262_144, 16_384, 0.74, 3.5, 0.15],
  },
  "glm-5.2": {
    zai: ["glm-5.2", 1_000_000, 131_072, 1.4, 4.4, 0.26],
    fireworks: ["accounts/fireworks/models/glm-5p2", 1_048_575, 131_072, 1.4, 4.4, 0.26],
    together: ["zai-org/GLM-5.2", 262_144, 164_000, 1.4, 4.4, 0.26],
    "workers-ai": ["@cf/zai-org/glm-5.2", 262_144, 262_144, 1.4, 4.4, 0.26],
    openrouter: ["z-ai/glm-5.2", 1_048_576, 32_768, 0.93, 3, 0.18],
  },
  "minimax-m3": {
    fireworks: ["accounts/fireworks/models/minimax-m3", 512_000, 512_000, 0.3, 1.2, 0.06],
    together: ["MiniMaxAI/MiniMax-M3", 524_288, 250_000, 0.3, 1.2, 0.06],
    openrouter: ["minimax/minimax-m3", 524_288, 512_000, 0.3, 1.2, 0.06],
  },
  "deepseek-v4-flash": {
    deepseek: ["deepseek-v4-flash", 1_000_000, 384_000, 0.14, 0.28, 0.0028],
    fireworks: ["accounts/fireworks/models/deepseek-v4-flash", 1_000_000, 384_000, 0.14, 0.28, 0.028],
    openrouter: ["deepseek/deepseek-v4-flash", 1_048_575, 65_536, 0.098, 0.196, 0.02],
  },
  "kimi-k2.6": {
    moonshot: ["kimi-k2.6", 262_144, 262_144, 0.95, 4, 0.16],
    fireworks: ["accounts/fireworks/models/kimi-k2p6", 262_000, 262_000, 0.95, 4, 0.16],
    together: ["moonshotai/Kimi-K2.6", 262_144, 131_000, 1.2, 4.5, 0.2],
    "workers-ai": ["@cf/moonshotai/kimi-k2.6", 262_144, 256_000, 0.95, 4, 0.16],
    openrouter: ["moonshotai/kimi-k2.6", 262_144, 262_144, 0.55, 3.2, 0.11],
  },
  "minimax-m2.7": {
    fireworks: ["accounts/fireworks/models/minimax-m2p7", 196_608, 196_608, 0.3, 1.2, 0.06],
    together: ["MiniMaxAI/MiniMax-M2.7", 202_752, 131_072, 0.3, 1.2, 0.06],
    openrouter: ["minimax/minimax-m2.7", 196_608, 196_608, 0.18, 0.72],
  },
  "glm-4.7": {
    zai: ["glm-4.7", 204_800, 131_072, 0.6, 2.2, 0.11],
    openrouter: ["z-ai/glm-4.7", 202_752, 131_072, 0.4, 1.75, 0.08],
  },
  "qwen3.6-27b": {
    openrouter: ["qwen/qwen3.6-27b", 262_140, 262_140, 0.285, 2.4],
  },
  "qwen3.5-397b": {
    together: ["Qwen/Qwen3.5-397B-A17B", 262_144, 130_000, 0.6, 3.6],
    openrouter: ["qwen/qwen3.5-397b-a17b", 131_072, 64_000, 0.385, 2.45],
  },
  "qwen3-coder-next": {
    openrouter: ["qwen/qwen3-coder-next", 262_144, 262_144, 0.11, 0.8, 0.07],
  },
  "qwen3.6-35b": {
    openrouter: ["qwen/qwen3.6-35b-a3b", 262_144, 262_144, 0.14, 1],
  },
  "mistral-medium-2604": {
    mistral: ["mistral-medium-2604", 262_144, 262_144, 1.5, 7.5],
  },
  "gpt-oss-120b": {
    groq: ["openai/gpt-oss-120b", 131_072, 65_536, 0.15, 0.6, 0.075],
    fireworks: ["accounts/fireworks/models/gpt-oss-120b", 131_072, 32_768, 0.15, 0.6, 0.015],
    together: ["openai/gpt-oss-120b", 131_072, 131_072, 0.15, 0.6],
    "workers-ai": ["@cf/openai/gpt-oss-120b", 128_000, 16_384, 0.35, 0.75],
    openrouter: ["openai/gpt-oss-120b", 131_072, 131_072, 0.03, 0.15],
  },
  "glm-4.7-flash": {
    zai: ["glm-4.7-flash", 200_000, 131_072, 0, 0, 0],
    "workers-ai": ["@cf/zai-org/glm-4.7-flash", 131_072, 131_072, 0.0605, 0.4],
    openrouter: ["z-ai/glm-4.7-flash", 202_752, 16_384, 0.06, 0.4, 0.01],
  },
  "gemma-4-31b": {
    together: ["google/gemma-4-31B-it", 262_144, 131_072, 0.39, 0.97],
    openrouter: ["google/gemma-4-31b-it", 262_144, 262_144, 0.12, 0.35, 0.09],
  },
  "mistral-small-2603": {
    mistral: ["mistral-small-2603", 256_000, 256_000, 0.15, 0.6],
    openrouter: ["mistralai/mistral-small-2603", 262_144, 262_144, 0.15, 0.6, 0.015],
  },
  "mistral-large-2512": {
    mistral: ["mistral-large-2512", 262_144, 262_144, 0.5, 1.5],
  },
  "gemma-4-26b": {
    "workers-ai": ["@cf/google/gemma-4-26b-a4b-it", 256_000, 16_384, 0.1, 0.3],
    openrouter: ["google/gemma-4-26b-a4b-it", 262_144, 262_144, 0.06, 0.33],
  },
  "gpt-oss-20b": {
    groq: ["openai/gpt-oss-20b", 131_072, 65_536, 0.075, 0.3, 0.0375],
    fireworks: ["accounts/fireworks/models/gpt-oss-20b", 131_072, 32_768, 0.07, 0.3, 0.035],
    together: ["openai/gpt-oss-20b", 131_072, 131_072, 0.05, 0.2],
    "workers-ai": ["@cf/openai/gpt-oss-20b", 128_000, 16_384, 0.2, 0.3],
    openrouter: ["openai/gpt-oss-20b", 131_072, 131_072, 0.029, 0.14],
  },
  "qwen3.5-9b": {
    together: ["Qwen/Qwen3.5-9B", 262_144, 65_536, 0.17, 0.25],
    openrouter: ["qwen/qwen3.5-9b", 262_144, 262_144, 0.1, 0.15],
  },
  "llama-3.3-70b": {
    groq: ["llama-3.3-70b-versatile", 131_072, 32_768, 0.59, 0.79],
    together: ["meta-llama/Llama-3.3-70B-Instruct-Turbo", 131_072, 131_072, 0.88, 0.88],
    "workers-ai": ["@cf/meta/llama-3.3-70b-instruct-fp8-fast", 24_000, 24_000, 0.293, 2.253],
  },
  "llama-4-scout": {
    groq: ["meta-llama/llama-4-scout-17b-16e-instruct", 131_072, 8_192, 0.11, 0.34],
    "workers-ai": ["@cf/meta/llama-4-scout-17b-16e-instruct", 131_000, 16_384, 0.27, 0.85],
  },
};

/** The models above that take images, each with the providers that serve it without. */
export const VISION: Record<string, HostedProviderId[]> = {
  "kimi-k2.7-code": ["together"],
  "minimax-m3": ["fireworks"],
  "kimi-k2.6": [],
  "qwen3.6-27b": [],
  "qwen3.5-397b": [],
  "qwen3.6-35b": [],
  "mistral-medium-2604": [],
  "gemma-4-31b": [],
  "mistral-small-2603": [],
  "mistral-large-2512": [],
  "gemma-4-26b": [],
  "qwen3.5-9b": [],
  "llama-4-scout": [],
};
