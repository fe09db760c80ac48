// `npm start -- ARGS`: behaves as `gatehouse ARGS` would in the folder where it was typed.
import "./bootstrap.js";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./sources.js";

process.chdir(process.env.INIT_CWD ?? ".");
process.env.PWD = process.cwd();
undoNpmEnvironment();

const command = join(ROOT, "dist/gatehouse.cjs");
process.argv[1] = command;
await import(pathToFileURL(command).href);

/** The agent's commands inherit this environment, and must not take Gatehouse's package for their own. */
function undoNpmEnvironment() {
  for (const name of Object.keys(process.env)) {
    if (/^npm_(package|lifecycle|command|config_local_prefix)|^INIT_CWD$/.test(name))
      delete process.env[name];
  }
  // npm puts its own folders first, and node-gyp's is the last of them.
  const path = (process.env.PATH ?? "").split(delimiter);
  process.env.PATH = path
    .slice(path.findIndex((folder) => folder.endsWith("node-gyp-bin")) + 1)
    .join(delimiter);
}
