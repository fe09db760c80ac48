export type Kind = "fix" | "revert" | "other";

const REVERT = /^\W*revert(?:s|ed)?\b/i;
const FIX =
  /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|regressions?|crash(?:e[sd])?|segfault|panics?|leaks?|deadlock|overflow|race condition|incorrect(?:ly)?)\b/i;
/** As in Conventional Commits, where the author has said what it is. */
const OTHER_TYPE = /^(?:feat|docs?|tests?|chore|style|ci|build|refactor|perf)(?:\([^)]*\))?!?:/i;
const COSMETIC =
  /\b(?:typos?|spelling|grammar|wording|docs?|godoc|docstrings?|documentation|readme|changelog|comments?|lint(?:ing|er)?|whitespace|indentation|formatting|style|warnings?|tests?|flaky|typing|mypy|flake8)\b/i;
/** Such as `lint()` or Style/Alias, whose words are not the author's. */
const CODE_NAME = /`[^`]*`|\w+(?:\/\w+)+/g;
const LONGEST_SUBJECT = 300;

/** By a commit's subject alone: in a body, "Fixes #12" closes requests for features too. */
export function kindOf(subject: string): Kind {
  const text = subject.slice(0, LONGEST_SUBJECT);
  if (REVERT.test(text)) return "revert";
  const isCosmetic = COSMETIC.test(text.replace(CODE_NAME, ""));
  return FIX.test(text) && !OTHER_TYPE.test(text) && !isCosmetic ? "fix" : "other";
}
