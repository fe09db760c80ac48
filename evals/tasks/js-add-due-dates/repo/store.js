import { existsSync, readFileSync, writeFileSync } from "node:fs";

export function load(file) {
  if (!existsSync(file)) return [];
  return JSON.parse(readFileSync(file, "utf8")).map(([id, done, title]) => ({ id, done, title }));
}

export function save(file, tasks) {
  writeFileSync(file, JSON.stringify(tasks.map(({ id, done, title }) => [id, done, title])));
}
