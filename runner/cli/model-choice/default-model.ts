import { catalogRank } from "../../../shared/catalog/index.ts";
import type { Model } from "../../../shared/wire/models.ts";
import type { Token } from "../../../shared/wire/tokens.ts";

export const DEFAULT_ALIAS = "default";

/** Below this, a coding task outgrows the window within a few files. */
export const ROOMY_WINDOW = 16_384;

/** The alias `default`, or else the best model that this token can use now. */
export function bestModel(
  models: Model[],
  { token, goneProviders }: { token: Pick<Token, "budget_usd">; goneProviders: string[] },
): Model | undefined {
  const usable = ({ routes }: Model): boolean =>
    routes.some(
      ({ provider, price }) => !goneProviders.includes(provider) && (price || token.budget_usd === null),
    );
  return models.find(({ id }) => id === DEFAULT_ALIAS) ?? inOrderOfMerit(models).find(usable);
}

/** The catalog's order. The rest are mostly local, and little is known of them but a name and a window. */
export function inOrderOfMerit(models: Model[]): Model[] {
  const merits: ((model: Model) => number | boolean)[] = [
    ({ id }) => id === DEFAULT_ALIAS,
    ({ id }) => -catalogRank(id),
    ({ alias_of }) => alias_of === undefined,
    ({ source }) => source === "user",
    ({ context_window }) => context_window >= ROOMY_WINDOW,
    ({ id }) => /coder|devstral|gpt-oss|qwen3|glm|kimi|minimax/i.test(id),
    ({ id }) => Number(/(\d+(?:\.\d+)?)b\b/i.exec(id)?.[1] ?? 0),
  ];
  return models.toSorted(
    (a, b) => merits.map((merit) => Number(merit(b)) - Number(merit(a))).find(Boolean) ?? 0,
  );
}
