import { type Field, parentOf } from "./shape.ts";
import { readField, type Snapshot } from "./snapshot.ts";

/** Each way in which a program written for `released` could fail with `now`. Additions are none. */
export function breaksBetween(released: Snapshot, now: Snapshot): string[] {
  return (["takes", "gives"] as const).flatMap((side) =>
    Object.entries(released[side]).flatMap(([subject, before]) => {
      const after = now[side][subject];
      if (after === undefined) return `${subject} is gone`;
      const holds = side === "takes" ? stillTakes : stillGives;
      const changed = Object.entries(before).flatMap(([path, was]) => {
        const is = after[path];
        if (is === undefined) return `${path} is gone`;
        return holds(readField(was), readField(is)) ? [] : `${path} ${describeChange(was, is)}`;
      });
      const demanded = side === "takes" ? newlyRequired(before, after) : [];
      return [...changed, ...demanded].map((fault) => `${subject}: ${fault}`);
    }),
  );
}

function describeChange(was: string, is: string): string {
  const lost = readField(was).types.filter((type) => type.startsWith("'") && !is.includes(type));
  return lost.length > 0 ? `has lost ${lost.join(", ")}` : `was ${was}, and is ${is}`;
}

function stillTakes(was: Field, is: Field): boolean {
  return (was.required || !is.required) && was.types.every((type) => covers(is.types, type));
}

/** A field with fixed values may gain more of their type, and may lose none. */
function stillGives(was: Field, is: Field): boolean {
  // Output that was only ever seen as null says nothing of its type at other times.
  const expected = was.types.join() === "null" ? ["any"] : was.types.map(baseOf);
  return (
    (is.required || !was.required) &&
    is.types.every((type) => covers(expected, type)) &&
    was.types.every((type) => type === baseOf(type) || covers(is.types, type))
  );
}

/** A required field of a new, optional object asks nothing of an old program. */
function newlyRequired(before: Record<string, string>, after: Record<string, string>): string[] {
  return Object.entries(after)
    .filter(([path, is]) => !(path in before) && readField(is).required)
    .filter(([path]) => before[parentOf(path)]?.includes("object"))
    .map(([path]) => `${path} is new, and required`);
}

function covers(types: string[], type: string): boolean {
  const wider = [type, baseOf(type), "any", ...(baseOf(type) === "integer" ? ["number"] : [])];
  return wider.some((one) => types.includes(one));
}

function baseOf(type: string): string {
  if (type.startsWith("'")) return "string";
  if (/^-?\d+$/.test(type)) return "integer";
  return /^(true|false)$/.test(type) ? "boolean" : type;
}
