import { isSecretFile } from "../../../shared/secret-files.ts";
import { type Facts, hasFileBounds } from "../facts.ts";
import { assessFile, isControlFile } from "../files.ts";
import type { FileUse, Finding, Part } from "../finding.ts";
import type { Access } from "../intent.ts";
import { isWithin, locate, type Place } from "../paths.ts";
import { DANGERS } from "./dangers.ts";
import type { PathEffect } from "./effects.ts";
import { isRelative, spell, withStraysUnknown } from "./folders.ts";
import { pathIn } from "./named-paths.ts";
import { ordinary, READ_ONLY } from "./ordinary.ts";
import type { PathRole } from "./programs/program.ts";
import { assessSweep } from "./sweeps.ts";
import { hasWildcard, mayClimb, mayFindSecret } from "./wildcards.ts";
import { type Arg, UNKNOWN } from "./words.ts";

const WRITING_ROLES: PathRole[] = ["write", "redirect", "sweep", "remove"];
const STREAM = /^\/dev\/(null|zero|u?random|std(in|out|err)|fd\/\d+)$/;
/** Bash opens a socket for these. */
const SOCKET = /^\/dev\/(tcp|udp)\//;
const LOOPBACK_SOCKET = /^\/dev\/(tcp|udp)\/(localhost|127\.0\.0\.1|::1)\//;

/** The standard policy on one path in a line, from each folder that the shell may be in. */
export function assessPath(effect: PathEffect, facts: Facts): Part[] {
  const { role, arg, folders } = effect;
  const written = isGuessed(role) ? pathIn(arg.text, facts) : arg.text;
  if (written === undefined) return [];
  const text = withStraysUnknown(written);
  // In the sandbox a `cd` is taken to have worked, unless something would be overwritten or denied otherwise.
  const trustsCd = hasFileBounds(facts) && !WRITING_ROLES.includes(role);
  const usesContent = role === "read" || WRITING_ROLES.includes(role);
  const named = { ...arg, text };
  return (isRelative(named) ? folders : [""]).flatMap((folder, rank) => {
    const kind = arg.kind === "literal" && hasWildcard(folder) ? "glob" : arg.kind;
    const isAdrift = (effect.isAdrift || folder === UNKNOWN) && (!isGuessed(role) || text.includes("/"));
    const reach = usesContent && text.includes(UNKNOWN) ? reachOf(named, folder, facts) : {};
    return partsOf(role, { ...arg, kind, text: spell(named, folder) }, facts).flatMap(({ finding, file }) => {
      const counts = rank === 0 || !trustsCd || finding.verdict === "deny";
      // The table may pass over a folder that is unlikely. A rule that restricts may not.
      if (file) return { finding: counts ? finding : READ_ONLY, file: { ...file, isAdrift, ...reach } };
      return counts ? { finding } : [];
    });
  });
}

/** A path that starts with what is not known could be anywhere. Further in, what is not known is as good as a wildcard. */
function reachOf(arg: Arg, folder: string, { workspace }: Facts): Partial<FileUse> {
  if (arg.text.replace(/^\/+/, "").startsWith(UNKNOWN)) return { isAdrift: true };
  const names = arg.text.split("/").map((name) => (name === UNKNOWN ? "**" : name.replaceAll(UNKNOWN, "*")));
  return { place: locate(spell({ ...arg, text: names.join("/") }, folder), workspace) };
}

function partsOf(role: PathRole, path: Arg, facts: Facts): Part[] {
  if (STREAM.test(path.text) && role !== "remove" && role !== "sweep") return [];
  if (LOOPBACK_SOCKET.test(path.text))
    return [{ finding: ordinary("It connects to a port on this machine.", facts) }];
  if (SOCKET.test(path.text)) return [{ finding: DANGERS.reverseShell }];

  const isGuess = isGuessed(role);
  const doubts =
    !isGuess && isDoubtful(role, path)
      ? [
          {
            finding: ordinary(
              "It uses a path that could turn out to be secret or outside the workspace.",
              facts,
            ),
          },
        ]
      : [];
  if (path.text.startsWith(UNKNOWN) && path.text.includes("..")) {
    const access = WRITING_ROLES.includes(role) ? "write" : "read";
    const [{ finding } = { finding: READ_ONLY }] = doubts;
    return [{ finding, file: { access, place: { path: path.text, inWorkspace: undefined } } }];
  }

  const place = locate(path.text, facts.workspace);
  // A program that we know nothing of may well write the hook that it is given.
  const mayPlant = role === "named" && isControlFile(place) && place.inWorkspace?.includes("/");
  const access: Access = mayPlant || WRITING_ROLES.includes(role) ? "write" : "read";
  const finding = assessPlace(role, path, place, facts) ?? assessFile(access, place, facts);
  const isPlainWord = isGuess && finding.harmless && !path.text.includes("/");
  if (isPlainWord) return [];
  const risk = hasFileBounds(facts) ? undefined : riskOf(role, finding, place, facts);
  const recursive = role === "remove" || role === "sweep";
  const file: FileUse = { access, place, recursive, isGlob: path.kind !== "literal" };
  return [{ finding: risk ? ordinary(risk, facts) : finding, file }, ...doubts];
}

function isGuessed(role: PathRole): boolean {
  return role === "named" || role === "script";
}

/** Why a path that is otherwise allowed needs the sandbox's bounds on files. */
function riskOf(
  role: PathRole,
  { rule, harmless }: Finding,
  place: Place,
  { leaves }: Facts,
): string | undefined {
  const name = (place.inWorkspace ?? place.path) || "the workspace";
  if (role === "redirect" && rule === "workspace.write") return `It writes a command's output to ${name}.`;
  // Or `grep -r KEY .; git push` would get out on the push's grant. Links can be made unasked in the sandbox.
  const ridesOut = role === "read" && harmless && leaves === "sandbox";
  return ridesOut
    ? `It reads ${name} outside the sandbox, where secret files and links are open to it.`
    : undefined;
}

/** Where a shell line is judged otherwise than a file tool would be. */
function assessPlace(role: PathRole, path: Arg, place: Place, facts: Facts): Finding | undefined {
  const sweeping = role === "sweep" || role === "remove" ? assessSweep(role, place, facts) : undefined;
  if (sweeping) return sweeping;
  if (place.inWorkspace !== undefined) {
    const seesOnlyName = (role === "list" || role === "folder") && isSecretFile(place.inWorkspace);
    return seesOnlyName ? assessFile("read", locate(".", facts.workspace), facts) : undefined;
  }
  if (!hasFileBounds(facts) || !isPrivateTemp(path.text, facts)) return undefined;
  const harmless = !WRITING_ROLES.includes(role);
  return { verdict: "allow", rule: "path.scratch", reason: "The sandbox has a /tmp of its own.", harmless };
}

function isDoubtful(role: PathRole, { text, kind }: Arg): boolean {
  if (kind === "dynamic" || text.includes(UNKNOWN)) return true;
  return kind === "glob" && (role === "folder" || mayClimb(text) || (role !== "list" && mayFindSecret(text)));
}

/** Whoever names the neighbours of a workspace under /tmp means the real ones, which the sandbox does not show. */
function isPrivateTemp(path: string, { workspace }: Facts): boolean {
  if (!isWithin(path, "/tmp") || path.split("/").includes("..")) return false;
  if (workspace === null || !isWithin(workspace, "/tmp")) return true;
  const [, , branch, below] = locate(workspace, null).path.split("/");
  const [, , named = ""] = locate(path, null).path.split("/");
  return below !== undefined && named !== branch && !hasWildcard(named);
}
