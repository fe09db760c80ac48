import { type Change, listChanges } from "./compare.ts";
import { readCoverage } from "./coverage.ts";
import type { Repository } from "./repository.ts";
import { readTree, type Tree } from "./tree.ts";
import { type Outline, type View, viewOf } from "./view.ts";

/** A snapshot never changes, and each question to git starts a process, so none is asked twice. */
export interface Reader {
  repository: Repository;
  /** By id, the commit messages of the snapshots that were taken here. */
  messages: Map<string, string>;
  tree(id: string): Promise<Tree>;
  outline(id: string): Promise<Outline>;
  view(id: string): Promise<View>;
  changes(from: string, to: string): Promise<Change[]>;
}

export function readerOf(repository: Repository): Reader {
  const messages = new Map<string, string>();
  const tree = remembering((id: string) => readTree(repository, id));
  const outline = remembering(async (id: string) => ({
    id,
    coverage: await readCoverage(repository, id, messages.get(id)),
  }));
  const view = remembering(async (id: string) => viewOf(...(await Promise.all([outline(id), tree(id)]))));
  const changes = remembering(async (from: string, to: string) =>
    listChanges(repository, await outline(from), await outline(to)),
  );
  return { repository, messages, tree, outline, view, changes };
}

function remembering<Ids extends string[], Answer>(
  find: (...ids: Ids) => Promise<Answer>,
): (...ids: Ids) => Promise<Answer> {
  const answers = new Map<string, Answer>();
  return async (...ids) => {
    const answer = answers.get(ids.join()) ?? (await find(...ids));
    answers.set(ids.join(), answer);
    return answer;
  };
}
