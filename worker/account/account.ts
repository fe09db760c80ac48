import { DurableObject } from "cloudflare:workers";
import type { JsonObject } from "../../shared/json.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { Approval, Grant, Redemption } from "../../shared/wire/approvals.ts";
import type { Execution, Order } from "../../shared/wire/capabilities.ts";
import type { Chain, Link } from "../../shared/wire/checkpoint.ts";
import type { Problem } from "../../shared/wire/errors.ts";
import type { Backlog } from "../../shared/wire/ledger.ts";
import type { NewRun, Run, RunPatch } from "../../shared/wire/runs.ts";
import { type BudgetPeriod, REVOKED } from "../../shared/wire/tokens.ts";
import { type Answer, toAnswer } from "../objects/answer.ts";
import { Waiters } from "../objects/waiters.ts";
import { type JudgedCall, recordActions } from "./actions.ts";
import {
  type Admission,
  type AdmissionRequest,
  admit,
  type Standing,
  standingOf,
  turnAway,
} from "./admission.ts";
import { decide, expireApprovals, getApproval, redeem, type SignedDecision, withdraw } from "./approvals.ts";
import type { Audience } from "./audience.ts";
import { appendEntry, deliveredChain, startChainAt } from "./chain.ts";
import { Courier } from "./courier.ts";
import { claimExecution, finishExecution, type Sighting } from "./executions.ts";
import { Executor } from "./executor.ts";
import { expire, nextExpiry } from "./expiry.ts";
import { listGrants, removeGrant } from "./grants.ts";
import { GroupCommit } from "./group-commit.ts";
import { Herald } from "./herald.ts";
import { countHolds, holdLost, renewHold } from "./holds.ts";
import { countUndelivered } from "./outbox.ts";
import { findPass, keepPass, type StoredPass, takePass } from "./passes.ts";
import { type RefusedCall, recordForbidden, recordRefusal } from "./refusals.ts";
import { describeRun, lineageOf, openRun, requireRun, updateRun } from "./runs.ts";
import { type AttemptResult, type Settlement, settleHold } from "./settlement.ts";
import { type Balance, balanceOf } from "./spend.ts";
import { type Books, isRevoked, markRevoked, openBooks } from "./storage.ts";

/** One token's money, runs, approvals and chain. The rules are in the modules beside it; this gives them commits. */
export class Account extends DurableObject<Audience> {
  readonly #books = openBooks(this.ctx.storage, this.ctx.id.name);
  readonly #courier = new Courier(this.#books, this.ctx.storage, this.env.DB);
  readonly #herald = new Herald(this.#books, this.env);
  readonly #group = new GroupCommit();
  readonly #waiters = new Waiters();
  readonly #executor = new Executor((id, sighting) =>
    this.#commit((books, now) => finishExecution(books, id, sighting, now)),
  );
  #isRevoked = isRevoked(this.#books);

  async admit(request: AdmissionRequest): Promise<Answer<Admission>> {
    await this.#awaitCompany();
    const answer = this.#act((books, now) => admit(books, request, now));
    if (!answer.ok) this.#act((books, now) => turnAway(books, request, answer.problem, now));
    return answer;
  }

  refuse(call: RefusedCall, problem: Problem): Answer<void> {
    return this.#act((books, now) => recordRefusal(books, call, problem, now));
  }

  recordForbidden(request: string): void {
    this.#commit((books, now) => recordForbidden(books, request, now));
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
    const charged = this.#commit((books, now) => settleHold(books, holdId, result, now));
    const answer = this.#act((books, now) => {
      if (charged === undefined) throw holdLost();
      return {
        cost: charged.cost,
        actions: calls.map((choice) => recordActions(books, charged.origin, choice, now)),
      };
    });
    return this.#onceListed(answer, calls.flat());
  }

  standing(runId: string): Answer<Standing> {
    return toAnswer(() => standingOf(this.#books, lineageOf(this.#books, runId), Date.now()));
  }

  propose(runId: string, calls: JudgedCall[]): Promise<Answer<Action[]>> {
    const origin = { run_id: runId, request_id: null };
    const answer = this.#act((books, now) => recordActions(books, origin, calls, now));
    return this.#onceListed(answer, calls);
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
    // The claim is on disk before the request leaves, so that no crash can have it sent twice.
    if (isFirst)
      this.#executor.begin(
        action_id,
        this.ctx.storage.sync().then(() => send(order)),
      );
    return { ok: true, value: await this.#executor.resultOf(action_id) };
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

  balance(period: BudgetPeriod): Balance {
    return balanceOf(this.#books, period, Date.now());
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

  /** Its approvals leave the inbox, since none could be used. */
  async revoke(): Promise<void> {
    markRevoked(this.#books);
    this.#isRevoked = true;
    const ended = this.#commit((books, now) => expireApprovals(books, now, Number.MAX_SAFE_INTEGER));
    for (const id of ended) this.#waiters.wake(id);
    await this.#courier.deliverNow();
  }

  async flush(): Promise<Backlog> {
    this.#expire();
    await this.#courier.deliverNow();
    return {
      undelivered: countUndelivered(this.#books),
      open_requests: countHolds(this.#books) + this.#waiters.count + this.#executor.count,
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
    await this.#courier.onAlarm(() => Math.min(nextExpiry(this.#books), this.#herald.nextTry()));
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
  async #onceListed<Value>(answer: Value, calls: JudgedCall[]): Promise<Value> {
    if (calls.some(({ judgement }) => judgement.verdict === "ask")) await this.#courier.deliverNow();
    return answer;
  }

  #expire(): void {
    if (nextExpiry(this.#books) <= Date.now()) this.#commit(expire);
  }
}
