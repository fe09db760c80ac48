import type { Nano } from "../../shared/money.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { Admission } from "../account/admission.ts";
import { unwrap } from "../objects/answer.ts";
import { gateFor } from "../policies/authority.ts";
import type { ChatCall, Target } from "./call.ts";
import type { ProviderFailure } from "./failures.ts";
import { type Client, type Heard, hear } from "./hear.ts";
import type { FinishedChoice } from "./normalise/normaliser.ts";

/** A reply that is paid for and recorded, with the gate's word on each of its calls. */
export interface Served extends Omit<Heard, "choices"> {
  choices: (Omit<FinishedChoice, "calls"> & { actions: Action[] })[];
}

export type AttemptOutcome = { cost: Nano | null; estimated: boolean } & (
  | { served: Served }
  | { failure: ProviderFailure; reachedClient: boolean }
);

/** One admitted try at one route: call, judge, settle. It ends as one ledger entry, whatever happens. */
export async function attempt(
  call: ChatCall,
  target: Target,
  admission: Admission,
  client: Client,
): Promise<AttemptOutcome> {
  const { heard, result, failure, reachedClient } = await hear(call, target, admission, client);

  const gate = gateFor(call.authority, admission);
  const judged = heard.choices.map(({ calls, cutOff }) =>
    calls.map((proposed) => gate(proposed, { source: "model", cutOff })),
  );

  const { cost, actions } = unwrap(await call.account.settle(admission.holdId, result, judged));

  const { estimated } = result;
  if (failure) return { cost, estimated, failure, reachedClient };
  const choices = heard.choices.map(({ calls: _, ...choice }, place) => ({
    ...choice,
    actions: actions[place] ?? [],
  }));
  return { cost, estimated, served: { ...heard, choices } };
}
