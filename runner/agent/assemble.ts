import { RunGateway } from "../client/run-gateway.ts";
import { newCompactor } from "../context/compaction/compactor.ts";
import type { Journal } from "../journal/journal.ts";
import type { Agent, FirstSnapshot } from "../loop/agent.ts";
import { notingBaselines } from "../verify/baseline.ts";
import { unappliedCodeGuard } from "../verify/unapplied-code.ts";
import { verifier } from "../verify/verifier.ts";
import { wholeAnswerGuard } from "../verify/whole-answer.ts";
import { changesOf, keepingOriginals } from "./changes.ts";
import type { Stint } from "./stint.ts";
import { benchToVerifyOn } from "./verifier-bench.ts";
import type { Workbench } from "./workbench.ts";

/** The one place where an agent is put together. Each stint gets a new one. */
export function assemble(
  stint: Stint,
  { journal, bench, firstSnapshot }: { journal: Journal; bench: Workbench; firstSnapshot: FirstSnapshot },
): Agent {
  const { tools, snapshots, extensions } = bench;
  const verifying = benchToVerifyOn(bench, journal);
  return {
    ...stint,
    journal,
    gateway: gatewayFor(stint, journal),
    firstSnapshot,
    tools: tools.map((tool) =>
      notingBaselines(keepingOriginals(tool, snapshots, journal), journal, verifying),
    ),
    hooks: extensions.find(({ hooks }) => hooks)?.hooks,
    guards: [
      wholeAnswerGuard,
      ...(stint.chat ? [] : [unappliedCodeGuard]),
      ...extensions.flatMap(({ guards = [] }) => guards),
      ...(stint.chat?.autoCheck === false || stint.role?.unverified ? [] : [verifier(verifying)]),
    ],
    compactor: newCompactor(async () => {
      await firstSnapshot.taken();
      return (await changesOf(journal.state, snapshots)).changes.map(({ path }) => path);
    }),
  };
}

/** A new one for each stint, so that no call that an earlier one was given can be claimed. */
export function gatewayFor({ api, observe }: Stint, journal: Journal): RunGateway {
  const { start, settings } = journal.state;
  const ids = { run: start.run_id, actsAs: settings.acts_as ?? start.run_id };
  return new RunGateway(api, ids, (text) => observe({ type: "notice", text }));
}
