import { existsSync } from "node:fs";
import { describeIssue } from "../../shared/issues.ts";
import { isJsonObject } from "../../shared/json.ts";
import { didYouMean } from "../../shared/suggest.ts";
import { readDataFile, refuseEndless } from "./data-file.ts";
import { UsageError } from "./errors.ts";
import { type Flat, flatten, isTable, KEYS, nest } from "./keys.ts";
import { refuseNewer } from "./refuse-newer.ts";
import { Config, PROJECT_KEYS } from "./schema.ts";

/** A file may say so with `format = 1`. One that does not is of format 1, in every release. */
const CONFIG_FORMAT = 1;

/** No file sets these, by whatever name: they come from `gatehouse login` or the environment. */
const CONNECTION_KEY = /^(gateway|gatehouse_\w+|(\w+_)?(url|tokens?|key))$/i;

export function readUserFile(path: string): Flat {
  return checked(readFlat(path), path);
}

/** What a repository may not set is left out unread, so that it can neither take effect nor stop a run. */
export function readProjectFile(path: string): { values: Flat; refused: string[] } {
  refuseEndless(path);
  const written = readFlat(path);
  const refused = Object.keys(written).filter((key) =>
    KEYS.includes(key) || isTable(key) ? !PROJECT_KEYS.includes(key) : CONNECTION_KEY.test(key),
  );
  const allowed = Object.entries(written).filter(([key]) => !refused.includes(key));
  return { values: checked(Object.fromEntries(allowed), path), refused };
}

function readFlat(path: string): Flat {
  const data = existsSync(path) ? readDataFile(path) : {};
  if (!isJsonObject(data)) return {};
  refuseNewer(path, data, CONFIG_FORMAT);
  const { format = CONFIG_FORMAT, ...settings } = data;
  if (format === CONFIG_FORMAT) return flatten(settings);
  throw new UsageError(
    `${path}: "format" is the file's version. Write format = ${CONFIG_FORMAT}, or leave it out.`,
  );
}

function checked(values: Flat, path: string): Flat {
  const unknown = Object.keys(values).find((key) => !KEYS.includes(key) && !isTable(key));
  if (unknown !== undefined)
    throw new UsageError(`${path}: Unknown key "${unknown.slice(0, 100)}".${adviceOn(unknown)}`);
  const { error } = Config.safeParse(nest(values), { reportInput: true });
  if (error) throw new UsageError(`${path}: ${describeIssue(error).message}`);
  return values;
}

function adviceOn(key: string): string {
  const lastPart = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);
  const name = lastPart(key);
  const elsewhere = KEYS.find((known) => lastPart(known) === name);
  if (elsewhere === name) return " Put it above the first [table].";
  if (elsewhere) return ` Put it under [${elsewhere.slice(0, -name.length - 1)}].`;
  if (CONNECTION_KEY.test(name))
    return " A gateway and its tokens come from `gatehouse login`, or from GATEHOUSE_URL and GATEHOUSE_TOKEN.";
  const names = new Set(KEYS.flatMap((known) => known.split(".")));
  return didYouMean(name, names) || ` The keys are ${KEYS.join(", ")}.`;
}
