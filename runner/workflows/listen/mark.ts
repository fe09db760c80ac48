import { maskSecrets } from "../../../shared/mask.ts";

const NAME = "Gatehouse";

const [OPENING, CLOSING] = ["\\[［⟦【〔⁅﹇", "\\]］⟧】〕⁆﹈"];
const BRACKET = new RegExp(`[${OPENING}${CLOSING}]`, "gu");

/** From a bracket, past any more of them and whatever else is no visible letter, to the end of what it encloses. */
const BRACKETED = new RegExp(`[${OPENING}][\\P{L}\\p{DI}]*[^${OPENING}${CLOSING}\\n]*[${CLOSING}]*`, "gu");

export function fromHarness(text: string): string {
  return `[${NAME}] ${maskSecrets(text)}`;
}

/** The mark is the harness's alone, so that a model cannot announce its own success under it. */
export function fromModel(text: string): string {
  return maskSecrets(text).replace(BRACKETED, (found) =>
    readsAsName(found) ? found.replace(BRACKET, "") : found,
  );
}

/** Even with marks that do not show, in another typeface, or with a few letters of another alphabet. */
function readsAsName(text: string): boolean {
  const letters = [
    ...text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\P{L}\p{DI}]/gu, ""),
  ];
  const others = letters.filter((letter, index) => letter !== NAME[index]?.toLowerCase());
  return letters.length === NAME.length && others.length < NAME.length - 1 && !/[a-z]/.test(others.join(""));
}
