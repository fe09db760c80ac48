import { benchToVerifyOn } from "../../../agent/verifier-bench.ts";
import { UsageError } from "../../../config/errors.ts";
import { act } from "../../../loop/perform.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import { feedbackOf, openWeakenings } from "../../../verify/report.ts";
import { verify } from "../../../verify/verifier.ts";
import { runJob } from "../job.ts";
import { paint } from "../view/theme.ts";
import type { Chat, SlashCommand } from "./command.ts";

export const check: SlashCommand = {
  name: "check",
  usage: "[on|off]",
  summary: "Run the checks now, or after every turn",
  async run(argument, chat) {
    if (argument === "") return checkNow(chat);
    if (argument !== "on" && argument !== "off") throw new UsageError("Say /check, /check on or /check off.");
    chat.session.autoCheck = argument === "on";
    chat.screen.note(`The checks run ${chat.session.autoCheck ? "after every turn" : "only on /check"}.`);
  },
};

async function checkNow({ session, screen }: Chat): Promise<void> {
  if (session.isPlanning)
    throw new UsageError("Checks can write, so they wait for /plan accept or /plan off.");
  const { bench, journal } = await session.open();
  if (session.settings.checks.length === 0)
    throw new UsageError("No check was found for this project. Start the chat with --check COMMAND.");
  const { verdict, verification, findings } = await runJob(session, (agent) =>
    verify({
      state: journal.state,
      bench: benchToVerifyOn(bench, journal),
      act: (proposal) => act(agent, proposal),
      record: (event) => journal.append(event),
    }),
  );
  const weakened = openWeakenings(findings);
  const isVerified = verdict.kind === "shown" && weakened.length === 0;
  if (isVerified) session.markVerified();

  const details = [...verification.evidence, ...weakened.map((what) => `Weakened: ${what}`)];
  const failing = findings.standings.filter(({ run }) => run.status === "failed");
  const lead = [`The user ran the checks. ${verdict.reason}`, ...details].join("\n");
  journal.append({ type: "model_told", text: feedbackOf(lead, failing, session.settings) });
  const word = isVerified
    ? paint(["bold", "green"], "✓ verified")
    : verdict.kind === "objection"
      ? paint(["bold", "red"], "✗ failed")
      : paint(["bold", "yellow"], "unverified");
  screen.print(
    [`${word}: ${safeLine(verdict.reason)}`, ...details.map((line) => `  ${safeLine(line)}`)].join("\n"),
  );
}
