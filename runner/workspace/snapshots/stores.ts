import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import { systemCodeOf } from "../../config/errors.ts";
import { ownMark } from "../../machine/processes.ts";
import { DAMAGED, DamagedStoreError, diagnosing } from "./damage.ts";
import { hasSnapshots, openRepository, type Repository, USERS } from "./repository.ts";

/**
 * A workspace's snapshots go into one repository, a store, until that is retired and the next is begun. A run stays
 * with the store that it began in. So pruning deletes whole stores, and never edits one.
 */
export const STORE_NAME = /^([0-9a-f]{32})-(\d+)$/;

/** A file in a store that takes no new runs. */
export const RETIRED = "retired";

/** Opens the store that has all of `needed`, or else the one for new runs. It is safe from pruning until we exit. */
export async function openStore(
  parent: string,
  workspace: string,
  needed: readonly string[],
): Promise<Repository> {
  const key = hashText(workspace).slice(0, 32);
  const folderOf = (number: number): string => join(parent, `${key}-${number}`);
  const numbers = readdirSync(parent)
    .map((name) => STORE_NAME.exec(name))
    .flatMap((match) => (match?.[1] === key ? Number(match[2]) : []))
    .sort((a, b) => b - a);

  const open = async (folder: string): Promise<Repository> =>
    diagnosing(await openRepository(folder, workspace));

  for (const folder of needed.length > 0 ? numbers.map(folderOf) : []) {
    const repository = !existsSync(join(folder, DAMAGED)) && enrol(folder) ? await open(folder) : undefined;
    if (repository && (await hasSnapshots(repository, needed).catch(falseIfDamaged))) return repository;
  }
  for (let number = numbers[0] ?? 1; ; number++) {
    if ([RETIRED, DAMAGED].some((mark) => existsSync(join(folderOf(number), mark)))) continue;
    const repository = await open(folderOf(number));
    if (enrol(repository.folder)) return repository;
  }
}

function falseIfDamaged(error: unknown): false {
  if (error instanceof DamagedStoreError) return false;
  throw error;
}

/** Pruning starts by removing the folder of users, which only works while that is empty. So one of us loses, at once. */
function enrol(folder: string): boolean {
  try {
    writeFileSync(join(folder, USERS, ownMark()), "");
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return false;
    throw error;
  }
}
