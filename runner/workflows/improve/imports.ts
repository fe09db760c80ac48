import { dirname, join, relative } from "node:path";
import { importsIn, isInstructionFile } from "../../context/knowledge/instruction-files.ts";
import { realPathOf } from "../../context/knowledge/library.ts";
import type { Project } from "../../verify/project.ts";
import { isInside } from "../../workspace/bounds.ts";

/**
 * What the instruction files among `files` import, and what that imports in turn. One that is not there counts too,
 * since writing it would add to the instructions.
 */
export function importedInstructions(files: readonly string[], { root, text }: Project): string[] {
  // A set's iterator also visits what is added on the way.
  const reached = new Set(files.filter(isInstructionFile));
  for (const path of reached) {
    const real = realPathOf(join(root, path));
    if (!isInside(root, real)) continue;
    for (const found of [real, ...importsIn(text(path), dirname(real))])
      if (isInside(root, found)) reached.add(relative(root, found));
  }
  return [...reached].filter((path) => path !== "" && !isInstructionFile(path));
}
