import { DurableObject } from "cloudflare:workers";
import type { JsonObject } from "../../shared/json.ts";
import { type Nano, toUsd } from "../../shared/money.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { Approval, Grant, Redemption } from "../../shared/wire/approvals.ts";
import type { Execution } from "../../shared/wire/capabilities.ts";
import type { Chain, Link } from "../../shared/wire/checkpoint.ts";
import { ApiError, type Problem } from "../../shared/wire/errors.ts";
import type { Backlog } from "../../shared/wire/ledger.ts";
import type { NewRun, Run, RunPatch } from "../../shared/wire/runs.ts";
import type { BudgetPeriod, TokenStatus } from "../../shared/wire/tokens.ts";
import { REVOKED } from "../../shared/wire/tokens.ts";
import { type Answer, toAnswer } from "../objects/answer.ts";
import { Waiters } from "../objects/waiters.ts";
import { type JudgedCall, recordActions } from "./actions.ts";
import { type Admission, type AdmissionRequest, admit, type Standing, standingOf } from "./admission.ts";
import {
  decide,
  expireApprovals,
  getApproval,
  nextApprovalExpiry,
  redeem,
  type SignedDecision,
  withdraw,
} from "./approvals.ts";
import type { Audience } from "./audience.ts";
import { warnOfExhaustion } from "./budget-warnings.ts";
import { appendEntry, deliveredChain, startChainAt } from "./chain.ts";
import { Courier } from "./courier.ts";
import {
  claimExecution,
  finishExecution,
  giveUpExecutions,
  LOST,
  nextExecutionExpiry,
  type Order,
  type Sighting,
} from "./executions.ts";
import { listGrants, removeGrant } from "./grants.ts";
import { GroupCommit } from "./group-commit.ts";
import { Herald } from "./herald.ts";
import { amountHeld, countHolds, nextHoldExpiry, renewHold, takeHold } from "./holds.ts";
import { countUndelivered } from "./outbox.ts";
import { findPass, keepPass, type StoredPass, takePass } from "./passes.ts";
import { describeRun, lineageOf, openRun, requireRun, updateRun } from "./runs.ts";
import {
  type AttemptResult,
  charge,
  chargeLostHolds,
  type RefusedCall,
  recordRefusal,
} from "./settlement.ts";
import { resetTime, spentIn } from "./spend.ts";
import { type Books, isRevoked, markRevoked, openBooks } from "./storage.ts";

export interface Settlement {
  cost: Nano | null;
  /** For each choice of the reply. */
  actions: Action[][];
}

/** One token's money, runs, approvals and chain. The rules are in the modules beside it; this gives them commits. */
export class Account extends DurableObject<Audience> {
  readonly #books = openBooks(this.ctx.storage, this.ctx.id.name);
  readonly #courier = new Courier(this.#books, this.ctx.storage, this.env.DB);
  readonly #herald = new Herald(this.#books, this.env);
  readonly #group = new GroupCommit();
  readonly #waiters = new Waiters();
  /** The requests that are on their way. One that was started and is not here died with an earlier instance. */
  readonly #sending = new Map<string, Promise<Execution>>();
  #isRevoked = isRevoked(this.#books);

  async admit(request: AdmissionRequest): Promise<Answer<Admission>> {
    await this.#awaitCompany();
    const answer = this.#act((books, now) => admit(books, request, now));
    if (answer.ok) return answer;
    this.refuse(request.attempt, answer.problem);
    if (answer.problem.code === "budget_exhausted" && answer.problem.param === "budget_usd")
      this.#commit((books, now) => warnOfExhaustion(books, request.limits, now));
    return answer;
  }

  refuse(call: RefusedCall, problem: Problem): Answer<void> {
    return this.#act((books, now) => recordRefusal(books, call, problem, now));
  }

  /** Refused when the call should stop: its hold is lost, or its token revoked. */
  renew(holdId: string): Answer<void> {
    return this.#act((books, now) => {
      if (!renewHold(books, holdId, now)) throw holdLost();
    });
  }

  /** A token that was revoked in mid-reply still pays for it, but gets none of its calls. */
  async settle(holdId: string, result: AttemptResult, calls: JudgedCall[][]): Promise<Answer<Settlement>> {
    await this.#awaitCompany();
    const charged = this.#commit((books, now) => {
      const hold = takeHold(books, holdId);
      return hold && { origin: hold.attempt, cost: charge(books, hold, result, now) };
    });
    return this.#announce(
      this.#act((books, now) => {
        if (charged === undefined) throw holdLost();
        const { run_id, request_id } = charged.origin;
        const actions = calls.map((choice) => recordActions(books, { run_id, request_id }, choice, now));
        return { cost: charged.cost, actions };
      }),
      calls.flat(),
    );
  }

  standing(runId: string): Answer<Standing> {
    return toAnswer(() => standingOf(this.#books, lineageOf(this.#books, runId), Date.now()));
  }

  propose(runId: string, calls: JudgedCall[]): Promise<Answer<Action[]>> {
    const origin = { run_id: runId, request_id: null };
    return this.#announce(
      this.#act((books, now) => recordActions(books, origin, calls, now)),
      calls,
    );
  }

  openRun(settings: NewRun): Answer<Run> {
    return this.#act((books, now) => openRun(books, settings, now));
  }

  updateRun(id: string, patch: RunPatch): Answer<Run> {
    return this.#act((books, now) => updateRun(books, id, patch, now));
  }

  getRun(id: string): Answer<Run> {
    return toAnswer(() => describeRun(requireRun(this.#books, id)));
  }

  /** Waits up to `waitMs` while it is pending. */
  async getApproval(id: string, waitMs = 0): Promise<Answer<Approval>> {
    const answer = toAnswer(() => getApproval(this.#books, id));
    if (!answer.ok || answer.value.status !== "pending" || waitMs <= 0) return answer;
    await this.#waiters.wait(id, waitMs);
    return this.getApproval(id);
  }

  async decide(id: string, decision: SignedDecision): Promise<Answer<Approval>> {
    this.#expire();
    const answer = toAnswer(() => this.#commit((books, now) => decide(books, id, decision, now)));
    this.#waiters.wake(id);
    await this.#courier.deliverNow();
    return answer;
  }

  /** `objection` is why the gate would now deny the call, if it would. */
  redeem(id: string, key: string, objection?: string): Answer<Redemption> {
    this.#expire();
    return this.#act((books, now) => {
      if (objection !== undefined) withdraw(books, id, objection, now);
      return redeem(books, id, key, now);
    });
  }

  /** Has the Worker `send` a released action, unless that was ever begun before. Everyone who asks gets the one result. */
  async execute(actionId: string, send: (order: Order) => Promise<Sighting>): Promise<Answer<Execution>> {
    const found = this.#act((books, now) => claimExecution(books, actionId, now));
    if (!found.ok) return found;
    const { action_id, order, isFirst } = found.value;
    const finish = (sighting: Sighting): Execution =>
      this.#commit((books, now) => finishExecution(books, action_id, sighting, now));
    if (isFirst) {
      const sent = this.ctx.storage.sync().then(() => send(order));
      this.#sending.set(
        action_id,
        sent.then(finish, () => finish(LOST)).finally(() => this.#sending.delete(action_id)),
      );
    }
    return { ok: true, value: await (this.#sending.get(action_id) ?? finish(LOST)) };
  }

  listGrants(): Grant[] {
    return listGrants(this.#books, Date.now());
  }

  removeGrant(id: string): Answer<Grant> {
    return toAnswer(() => removeGrant(this.#books, id));
  }

  recordChange(change: { change: string; target: string; details: JsonObject }): void {
    this.#commit((books, now) => appendEntry(books, { kind: "admin", run_id: null, ...change }, now));
  }

  balance(period: BudgetPeriod): Pick<TokenStatus, "spent_usd" | "held_usd" | "resets_at"> {
    const now = Date.now();
    const spent_usd = toUsd(spentIn(this.#books, period, now));
    return { spent_usd, held_usd: toUsd(amountHeld(this.#books)), resets_at: resetTime(period, now) };
  }

  keepPass(pass: StoredPass): void {
    keepPass(this.#books, pass, Date.now());
  }

  findPass(hash: string): string | undefined {
    return findPass(this.#books, hash, Date.now());
  }

  takePass(hash: string): string | undefined {
    return takePass(this.#books, hash, Date.now());
  }

  isRevoked(): boolean {
    return this.#isRevoked;
  }

  revoke(): void {
    markRevoked(this.#books);
    this.#isRevoked = true;
  }

  async flush(): Promise<Backlog> {
    this.#expire();
    await this.#courier.deliverNow();
    return {
      undelivered: countUndelivered(this.#books),
      open_requests: countHolds(this.#books) + this.#waiters.count + this.#sending.size,
    };
  }

  async chain(): Promise<Chain> {
    await this.flush();
    return deliveredChain(this.#books);
  }

  /** Gives how many entries that leaves behind. */
  startChainAt(start: Link): number {
    return startChainAt(this.#books, start);
  }

  override async alarm(): Promise<void> {
    this.#expire();
    await this.#courier.onAlarm(() => Math.min(this.#nextExpiry(), this.#herald.nextTry()));
    void this.#herald.announce();
  }

  /** Something that the token itself does, which revocation stops. A refusal leaves nothing behind. */
  #act<Value>(work: (books: Books, now: number) => Value): Answer<Value> {
    return this.#isRevoked ? { ok: false, problem: REVOKED } : toAnswer(() => this.#commit(work));
  }

  #commit<Value>(work: (books: Books, now: number) => Value): Value {
    const now = Date.now();
    const value = this.ctx.storage.transactionSync(() => work(this.#books, now));
    this.#courier.deliverSoon(now);
    return value;
  }

  /** A call that is alone has nobody to share a commit with, and does not wait. */
  #awaitCompany(): Promise<void> | undefined {
    return this.#group.isGathering || countHolds(this.#books) > 1 ? this.#group.join() : undefined;
  }

  /** An approval is in the approvers' list before anyone is told to wait for it. */
  async #announce<Value>(answer: Value, calls: JudgedCall[]): Promise<Value> {
    if (calls.some(({ judgement }) => judgement.verdict === "ask")) await this.#courier.deliverNow();
    return answer;
  }

  #expire(): void {
    if (this.#nextExpiry() > Date.now()) return;
    this.#commit((books, now) => {
      chargeLostHolds(books, now);
      expireApprovals(books, now);
      giveUpExecutions(books, now);
    });
  }

  #nextExpiry(): number {
    return Math.min(
      nextHoldExpiry(this.#books),
      nextApprovalExpiry(this.#books),
      nextExecutionExpiry(this.#books),
    );
  }
}

function holdLost(): ApiError {
  return new ApiError({
    code: "internal_error",
    message: "The gateway lost track of this call and charged it in full. Try again.",
  });
}
