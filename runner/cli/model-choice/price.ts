import type { Model } from "../../../shared/wire/models.ts";
import { hint } from "../../config/hints.ts";

export function isPriced({ routes }: Model): boolean {
  return routes.some(({ price }) => price);
}

export function askForPrice({ id }: Model): string {
  return `${id} has no price, so a token with a budget cannot use it. Give it one: ${hint("models", "add", "--help")}`;
}
