import type { Lift } from "../../shared/wire/actions.ts";
import type { Facts } from "./facts.ts";
import { ask, type Part, widest } from "./finding.ts";
import { locate } from "./paths.ts";
import { isTyped, type Proposal } from "./proposal.ts";
import { assess } from "./standard.ts";

export interface Parts {
  parts: Part[];
  /** How much of the sandbox the call leaves. */
  lift: Lift;
}

/** The things that a call does, each with the standard policy's word on it. */
export function partsOf(proposal: Proposal, facts: Facts): Parts {
  const { parts, lift } = assessWithLift(proposal, facts);
  return { parts: parts.map((part) => inOriginal(part, facts)), lift };
}

/** A line leaves the sandbox whole or not at all, so if any part needs that, every part is judged as outside it. */
function assessWithLift({ call: { intent }, source }: Proposal, facts: Facts): Parts {
  const inside = assess(intent, facts);
  if (intent.kind !== "shell") return { parts: inside, lift: "nothing" };
  const needs = isTyped(source) ? [] : inside.map(({ finding }) => finding.lifts);
  const lift = facts.sandboxed ? widest([intent.lift, ...needs]) : "nothing";
  const parts = lift === "nothing" ? inside : assess(intent, { ...facts, sandboxed: false, leaves: lift });
  if (intent.lift === "nothing" || parts.some(({ finding }) => finding.verdict !== "allow"))
    return { parts, lift };
  const reason = intent.lift === "network" ? "It asks for the network." : "It asks to leave the sandbox.";
  return { parts: [...parts, { finding: ask("shell.lift", reason) }], lift };
}

/** In a copy of a workspace, rules, grants and protected paths speak of the file that a path stands for. */
function inOriginal(part: Part, { copy_of }: Facts): Part {
  if (copy_of === undefined || part.file === undefined) return part;
  const { path, inWorkspace } = part.file.place;
  const place = locate(inWorkspace === undefined ? path : `${copy_of}/${inWorkspace}`, copy_of);
  return { ...part, file: { ...part.file, place } };
}
