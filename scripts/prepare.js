// npm runs this before it packs Gatehouse or installs it from git, where nothing may be installed or built yet.
import { existsSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./sources.js";
import { step } from "./step.js";

// For `npm install -g git+…`, npm 10 and 11 link the global package to their temporary clone, and then delete the clone.
// A real installation must take the link's place. `npm link` makes a link too, but only a clone has this variable.
const installed = join(process.env.npm_config_global_prefix ?? "", "lib/node_modules/gatehouse");
const isLinkedToClone =
  process.env._PACOTE_NO_PREPARE_ && existsSync(installed) && realpathSync(installed) === realpathSync(ROOT);

// At once, since npm may still be unpacking dependencies through the link.
if (isLinkedToClone) unlinkSync(installed);
await import("./bootstrap.js");
if (isLinkedToClone) {
  rmSync(installed, { recursive: true, force: true });
  step("Installing Gatehouse", "npm", ["install", "--global", "--install-links", "--ignore-scripts", ROOT]);
}
