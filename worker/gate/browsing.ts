import { isLoopback, readAddress } from "../../shared/addresses.ts";
import type { Facts } from "./facts.ts";
import { assessFile } from "./files.ts";
import { allow, ask, deny, type Finding, type Part } from "./finding.ts";
import { locate } from "./paths.ts";

const ON_THE_PAGE = allow("browser.page", "It acts on the open page, whose requests are judged by origin.");

/** The standard policy on the browser: a part for each place that it would reach. */
export function assessBrowsing(urls: string[], facts: Facts): Part[] {
  if (urls.length === 0) return [{ finding: ON_THE_PAGE }];
  return urls.map(readAddress).map((address) => {
    switch (address.kind) {
      case "web":
        return { origin: address.origin, finding: assessOrigin(address.origin, facts) };
      case "file":
        return assessPage(address.path, facts);
      default:
        return { finding: deny("browser.scheme", "The browser opens only http, https and workspace files.") };
    }
  });
}

function assessOrigin(origin: string, { sandboxed }: Facts): Finding {
  if (!isLoopback(origin)) return ask("browser.origin", `It contacts ${origin}.`);
  return sandboxed
    ? allow("browser.loopback", "It stays on the sandbox's own loopback.")
    : ask("browser.origin", `It contacts ${origin}, and there is no sandbox.`);
}

/** A page can pass on what it reads, so a file that read_file would ask about is not for an approver to give. */
function assessPage(path: string, facts: Facts): Part {
  const file = { access: "read", place: locate(path, facts.workspace) } as const;
  const { verdict, rule, reason } = assessFile(file.access, file.place, { ...facts, scratch: null });
  const finding: Finding =
    verdict === "allow"
      ? { verdict, rule: "browser.file", reason: "It opens a file in the workspace." }
      : deny(rule, `${reason} The browser never opens such a file.`);
  return { file, finding };
}
