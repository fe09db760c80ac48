import { setTimeout as delay } from "node:timers/promises";
import type { BrowserContext, Page, Request, Route } from "playwright-core";
import { originOf } from "../../../shared/addresses.ts";
import { ToolError } from "../../loop/tool.ts";
import type { Admissions } from "./admissions.ts";
import type { Dialer } from "./dialer.ts";
import { WORKSPACE_ORIGIN, type WorkspacePages } from "./workspace-pages.ts";

export interface Network {
  workspace: string;
  admissions: Admissions;
  dialer: Pick<Dialer, "problems">;
  pages: WorkspacePages;
}

const TICK_MS = 50;
const QUIET_MS = 400;

/** A page that polls, or holds a stream open, is never quiet. */
const BUSY_MS = 3000;

/** A page's requests as Chromium reports them. It is the proxy that stops one; this tells what to ask about. */
export class Traffic {
  /** How many times the tab has come to a page. */
  arrivals = 0;
  readonly #network: Network;
  readonly #inFlight = new Set<Request>();
  readonly #fileProblems = new Map<string, string>();
  #events = 0;
  #isLoading = false;

  constructor(context: BrowserContext, page: Page, network: Network) {
    this.#network = network;
    const end = (request: Request): void => {
      this.#inFlight.delete(request);
      this.#events++;
    };
    context.on("requestfinished", end).on("requestfailed", end);
    context.on("request", (request) => {
      this.#inFlight.add(request);
      this.#events++;
      if (request.redirectedFrom()) this.#note(request.url());
    });
    page.on("websocket", (socket) => this.#note(socket.url()));
    page.on("framenavigated", (frame) => {
      if (frame !== page.mainFrame()) return;
      this.arrivals++;
      this.#isLoading = true;
      const loaded = (): void => {
        this.#isLoading = false;
      };
      page.waitForLoadState("domcontentloaded", { timeout: 0 }).then(loaded, loaded);
    });
  }

  /** Holds a request back before it takes a connection, which would time out while an approver thinks. */
  async route(route: Route): Promise<void> {
    const { pages, admissions } = this.#network;
    const url = route.request().url();
    if (originOf(url) !== WORKSPACE_ORIGIN)
      return (await admissions.admitsRequest(originOf(url))) ? route.continue() : route.abort("accessdenied");
    try {
      this.#fileProblems.delete(url);
      await route.continue({ headers: { ...route.request().headers(), ...(await pages.ticketFor(url)) } });
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      this.#fileProblems.set(url, error.message);
      await route.abort();
    }
  }

  /** What Gatehouse knows of why a request failed. */
  problemWith(url: string): string | undefined {
    const { admissions, dialer } = this.#network;
    if (!/^(http|ws)s?:/.test(url)) return undefined;
    if (admissions.isRefused(originOf(url))) return "The gate did not release its origin.";
    return this.#fileProblems.get(url) ?? dialer.problems.get(originOf(url));
  }

  /** Waits until the page has loaded and its requests have died down. */
  async quiet(page: Page): Promise<void> {
    for (let [quiet, busy] = [0, 0]; quiet < QUIET_MS && busy < BUSY_MS && !page.isClosed(); ) {
      const before = this.#events;
      await delay(TICK_MS);
      const mustWait = this.#isLoading || this.#network.admissions.held.length > 0;
      quiet = mustWait || this.#inFlight.size > 0 || this.#events > before ? 0 : quiet + TICK_MS;
      if (!mustWait) busy += TICK_MS;
    }
  }

  #note(url: string): void {
    if (/^(http|ws)s?:/.test(url)) this.#network.admissions.request(originOf(url));
  }
}
