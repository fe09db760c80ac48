import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const FILES_A_FOLDER = 25;
const FOLDERS_A_PACKAGE = 40;
const IGNORED = [
  "node_modules/",
  "dist/",
  "coverage/",
  "*.log",
  "*.tmp",
  ".env",
  "/tmp",
  "**/generated/*.js",
];

export const SOURCE = pathOf(0);

/** A git repository of small JavaScript modules. */
export function makeRepository(files: number): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "repository-")));
  execFileSync("git", ["init", "--quiet", root]);
  writeFileSync(join(root, ".gitignore"), IGNORED.join("\n"));
  for (let index = 0; index < files; index++) {
    const path = join(root, pathOf(index));
    if (index % FILES_A_FOLDER === 0) mkdirSync(dirname(path), { recursive: true });
    const next = `step${index + 1}`;
    const source = `import { ${next} } from "./${next}.js";\n\nexport function step${index}() {\n  return ${next}();\n}\n`;
    writeFileSync(path, source);
  }
  return root;
}

/** Takes away the last task's work, and changes a file as a person would have, so that no cache is wholly fresh. */
export function prepare(root: string): void {
  rmSync(join(root, "notes"), { recursive: true, force: true });
  appendFileSync(join(root, SOURCE), "\n");
}

function pathOf(index: number): string {
  const folder = Math.floor(index / FILES_A_FOLDER);
  return `package${Math.floor(folder / FOLDERS_A_PACKAGE)}/part${folder}/step${index}.js`;
}
