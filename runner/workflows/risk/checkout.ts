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
  return {
    git,
    head: head.trim() || undefined,
    prefix: prefix.replace(/\n$/, ""),
    isShallow: shallow.trim() === "true",
    isPartial: promisors !== "",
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
