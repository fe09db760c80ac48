import { messageOf } from "../../config/errors.ts";
import type { Tab } from "./tab.ts";

/** The session keeps the time, and `Traffic` waits for the rest of the page. */
export const NAVIGATION = { timeout: 0, waitUntil: "commit" } as const;

/** What Playwright says when the page went somewhere by itself: just before us, after us, or that very moment. */
const CUT_SHORT = /interrupted by another navigation|net::ERR_ABORTED|Not attached to an active page/;
const MOST_TRIES = 3;

const HOW_LOADED = 'performance.getEntriesByType("navigation")[0]?.type';

export function goTo(tab: Tab, href: string): Promise<void> {
  const { page } = tab;
  return insist(tab, async () => {
    // An address that differs only in its fragment would not be loaded afresh.
    const isHere = href.includes("#") && href.split("#")[0] === page.url().split("#")[0];
    await page.goto(href, NAVIGATION);
    if (isHere) await page.reload(NAVIGATION);
  });
}

export function goBack(tab: Tab): Promise<void> {
  const { page } = tab;
  return insist(tab, async () => {
    const from = page.url();
    const response = await page.goBack(NAVIGATION);
    // Playwright takes whichever page comes next for the earlier one.
    if (response && page.url() === from && (await page.evaluate(HOW_LOADED)) === "reload")
      throw new Error("Going back was interrupted by another navigation: the page reloaded itself.");
  });
}

/** The page may go somewhere by itself, as when a dev server reloads it. We go again once it is there. */
async function insist({ page, traffic }: Tab, navigate: () => Promise<void>): Promise<void> {
  for (let tries = 1; ; tries++) {
    const { arrivals } = traffic;
    try {
      return await navigate();
    } catch (error) {
      if (tries === MOST_TRIES || !CUT_SHORT.test(messageOf(error))) throw error;
      await traffic.quiet(page);
      // A reply with no content aborts a navigation too.
      if (traffic.arrivals === arrivals) throw error;
    }
  }
}
