import { UsageError } from "../../config/errors.ts";
import { type Git, inertGit } from "../../workspace/git/inert-git.ts";

export interface Checkout {
  git: Git;
  /** The last commit. Undefined before the first. */
  head: string | undefined;
  /** The folder that was asked about, from the repository's top: "" or such as "src/". */
  prefix: string;
  /** The history stops short. */
  isShallow: boolean;
  /** Old versions of files are missing. */
  isPartial: boolean;
}

export async function openCheckout(folder: string): Promise<Checkout> {
  const git = await inertGit(folder);
  const [head, prefix, shallow, promisors] = await Promise.all([
    git(["rev-parse", "--verify", "--quiet", "HEAD^{commit}"], 1),
    git(["rev-parse", "--show-prefix"]),
    git(["rev-parse", "--is-shallow-repository"]),
    git(["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"], 1),
  ]);
  const isPartial = promisors !== "";
  return {
    git: isPartial ? explainingFetches(git) : git,
    head: head.trim() || undefined,
    prefix: prefix.replace(/\n$/, ""),
    isShallow: shallow.trim() === "true",
    isPartial,
  };
}

/** What a reader of any result should know. */
export function gapsIn({ isShallow, isPartial }: Checkout): string[] {
  return [
    isShallow &&
      "This is a shallow clone, so older commits are not counted. `git fetch --unshallow` gets them.",
    isPartial &&
      "This is a partial clone, so a file that was renamed and edited in one commit counts as new.",
  ].filter((gap) => gap !== false);
}

/** Git's own words for a fetch that `inertGit` refused do not say what to do. */
function explainingFetches(git: Git): Git {
  return (...call) =>
    git(...call).catch((error: unknown) => {
      if (!(error instanceof UsageError && /transport|promisor|lazy fetch/.test(error.message))) throw error;
      throw new UsageError(
        "This partial clone lacks files that are needed, and risk fetches nothing. Clone it without --filter.",
      );
    });
}
