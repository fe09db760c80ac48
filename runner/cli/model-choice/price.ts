import type { Model } from "../../../shared/wire/models.ts";
import { hint } from "../../config/hints.ts";

export function isPriced({ routes }: Model): boolean {
  return routes.some(({ price }) => price);
}

export function askForPrice(model: Model): string {
  return `${model.id} has no price, so a token with a budget cannot use it. ${howToPrice(model)}`;
}

/** `models add` replaces the entry, so the command repeats what is known of the model. */
export function howToPrice(model: Model): string {
  const { id, alias_of = id, routes, context_window, max_output_tokens, vision, recover_tool_calls } = model;
  const known = [
    ...routes.flatMap((route) => ["--route", `${route.provider}/${route.model}`]),
    ...["--window", String(context_window)],
    ...(max_output_tokens ? ["--max-output", String(max_output_tokens)] : []),
    ...(vision ? ["--vision"] : []),
    ...(recover_tool_calls ? ["--recover-tool-calls"] : []),
  ];
  const command = hint("models", "add", alias_of, ...known, "--input-price", "USD", "--output-price", "USD");
  return `Give its prices for a million tokens, which may be 0: ${command}`;
}
