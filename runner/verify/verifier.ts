import { hashJson } from "../../shared/hash.ts";
import { ACCEPT_WEAKENING, type WeakeningQuestion } from "../../shared/weakening.ts";
import type { Ending } from "../journal/events.ts";
import type { Verification } from "../journal/verification.ts";
import type { ProposedStop, Review, StopGuard } from "../loop/stop-guard.ts";
import { shorten } from "../tools/clip.ts";
import { Blocked } from "./check-run.ts";
import { type Examiner, examine, type Findings } from "./examine.ts";
import { feedbackOf, inWords, openWeakenings, verificationOf } from "./report.ts";
import type { Standing } from "./standing.ts";
import { changedUnderChecks, type Verdict, verdictOn } from "./verdict.ts";
import { type Bench, bearsOnChecks } from "./work.ts";

const MAX_REPAIRS = 3;
const MOST_WEAKENINGS_SHOWN = 200;

/** Small models describe a repair, and take it to be made. */
const ONLY_TALKED = "Your last reply changed no file. Make the fix by calling edit_file or write_file.";

/** Decides what becomes of a final answer. It calls no model, and nothing else can end a run with `success`. */
export function verifier(bench: Bench): StopGuard {
  return {
    name: "verifier",
    review: (stop) =>
      review(stop, bench).catch((error: unknown) => {
        if (!(error instanceof Blocked)) throw error;
        return end(error.ending);
      }),
  };
}

/**
 * One round of the verifier, which can be had on demand. It is journalled, and sends nothing to the model or to an
 * approver of weakenings. Throws `Blocked` if a check waits for a person.
 */
export async function verify(
  examiner: Examiner,
  answer = "",
): Promise<{ verdict: Verdict; verification: Verification; findings: Findings }> {
  const { settings } = examiner.state;
  const findings = await examine(examiner, answer);
  const verification = verificationOf(findings, settings);
  examiner.record({ type: "checks_finished", ...verification, by_products: findings.byProducts });
  return { verdict: verdictOn(findings, settings), verification, findings };
}

async function review(stop: ProposedStop, bench: Bench): Promise<Review> {
  const { settings, reminders } = stop.state;
  const { verdict, findings } = await verify({ ...stop, bench }, stop.reply.content);
  const { standings, byProducts } = findings;
  const weakened = openWeakenings(findings);
  const remind = (reminder: string, lead: string, about: Standing[] = []): Review => ({
    kind: "reject",
    reminder,
    keep: true,
    feedback: feedbackOf(lead, about, settings),
  });

  if (weakened.length > 0 && settings.checks.length > 0 && !reminders.includes("weakening")) {
    const lead =
      "You are not done: you weakened the tests. Undo that, and fix the cause. If the task asks for this, say so, and a person will decide.";
    return remind("weakening", [lead, ...weakened].join("\n- "));
  }
  if (verdict.kind === "objection") return sendBack(stop, verdict, findings);
  if (verdict.kind === "not shown") {
    const red = standings.filter(({ old }) => old.length > 0);
    if (red.length > 0 && !reminders.includes("old failures"))
      return remind(
        "old failures",
        "These failed before you began, and still do. Fix them if that is your task. If not, just answer again.",
        red,
      );
    const reason = withWeakenings(verdict.reason, findings);
    return end(
      settings.kind ? { outcome: "failed", cause: "no_evidence", reason } : { outcome: "unverified", reason },
    );
  }

  const refusal = weakened.length > 0 ? await putToPerson(stop, weakened, findings.work.diffHash) : undefined;
  if (refusal !== undefined)
    return sendBack(
      stop,
      { reason: `The weakening was not accepted. ${refusal}`, advice: "Undo it." },
      findings,
    );

  // The run ends with the tree that is left once nothing runs, so that is the one that must have been checked.
  await bench.settle();
  const since = await bench.snapshots.changes(byProducts.snapshot, (await bench.snapshots.take()).id);
  const late = since.map(({ path }) => path).filter((path) => bearsOnChecks(stop.state, path));
  if (late.length > 0) return sendBack(stop, changedUnderChecks(late), findings);
  const accepted = weakened.length > 0 ? " A person accepted the weakening." : "";
  return end({ outcome: "success", reason: verdict.reason + accepted });
}

function sendBack(
  { state, rejections }: ProposedStop,
  { reason, advice }: { reason: string; advice: string },
  findings: Findings,
): Review {
  const told = withWeakenings(reason, findings);
  if (rejections >= MAX_REPAIRS)
    return end({ outcome: "failed", reason: `After ${MAX_REPAIRS} repairs: ${told}` });
  const failing = findings.standings.filter(
    ({ run, fresh }) => fresh.length > 0 || run.status === "found no tests",
  );
  const onlyTalked = rejections > 0 && failing.length > 0 && state.history.at(-2)?.kind === "note";
  const feedback = feedbackOf(
    `You are not done. ${told} ${onlyTalked ? ONLY_TALKED : advice} Then answer again.`,
    failing,
    state.settings,
  );
  return { kind: "reject", keep: true, feedback };
}

/** Gives the reason for a no. Nobody is asked twice about one diff. */
async function putToPerson(
  { state, ask, record }: ProposedStop,
  weakened: string[],
  diffHash: string,
): Promise<string | undefined> {
  // The list has what the diff cannot: changes to what is installed.
  const diff_sha256 = hashJson([diffHash, weakened]);
  const { ruling, question: earlier } = state.verifier;
  if (ruling?.diff_sha256 === diff_sha256) return ruling.refusal;

  const shown = weakened.slice(0, MOST_WEAKENINGS_SHOWN).map((what) => shorten(what, 400));
  if (weakened.length > shown.length) shown.push(`and ${weakened.length - shown.length} more`);
  const question: WeakeningQuestion = { weakened: shown, diff_sha256 };
  const isAsked =
    earlier?.approval_id !== undefined && earlier.tool_call.function.arguments.includes(diff_sha256);
  const permission = await ask(
    isAsked ? earlier : { tool: ACCEPT_WEAKENING, arguments: question, source: "verifier" },
  );
  if (permission.kind === "blocked") {
    const reason = `The tests were weakened, which only a person can accept: ${inWords(weakened)}.`;
    throw new Blocked({ ...permission.ending, reason });
  }
  const refusal = permission.kind === "not run" ? permission.reason : undefined;
  record({ type: "weakening_decided", ruling: { diff_sha256, refusal } });
  return refusal;
}

function withWeakenings(reason: string, findings: Findings): string {
  const open = openWeakenings(findings);
  return open.length > 0 ? `${reason} The tests were weakened: ${inWords(open)}.` : reason;
}

function end(ending: Ending): Review {
  return { kind: "end", ending };
}
