import { appendFileSync } from "node:fs";
export function append(file, record) {
  appendFileSync(file, JSON.stringify(record) + "\n");
}
