// The licences of the packages whose code is in the bundles.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./sources.js";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?:-\w+)?(?:\.md|\.txt)?$/i;

/**
 * @param {import("esbuild").Metafile[]} metafiles
 * @returns {string} the text of the notices file
 */
export function noticesFor(metafiles) {
  const bundled = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : []));
  const packages = new Set(bundled.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const folders = [...new Set(bundled.flatMap(foldersWithinPackage))].sort();
  const notices = [...packages].sort().map((root) => {
    const own = folders.filter((folder) => PACKAGE_FOLDER.exec(folder)?.[0] === root);
    return noticeFor(root, own);
  });
  return ["Gatehouse's bundles hold code from these packages.\n", ...notices].join(`\n${"=".repeat(80)}\n`);
}

/**
 * @param {string} root
 * @param {string[]} folders A package may hold a copy of another's code, with a licence beside it.
 */
function noticeFor(root, folders) {
  const { name, version, license, author } = JSON.parse(
    readFileSync(join(ROOT, root, "package.json"), "utf8"),
  );
  if (!license) throw new Error(`${name} names no licence, so it cannot be bundled.`);
  const texts = folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => LICENCE_FILE.test(file))
      .map((file) => readFileSync(join(ROOT, folder, file), "utf8").trim()),
  );
  if (texts.length === 0) {
    const holder = author?.name ?? author ?? `the authors of ${name}`;
    texts.push(
      `Copyright ${holder}. The package has no licence file; the terms of ${license} are in this one.`,
    );
  }
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function foldersWithinPackage(path) {
  const root = PACKAGE_FOLDER.exec(path)?.[0];
  return root === undefined || root === path ? [] : [dirname(path), ...foldersWithinPackage(dirname(path))];
}
