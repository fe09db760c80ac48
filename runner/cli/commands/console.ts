import { spawn } from "node:child_process";
import type { Command } from "commander";
import { formatTime } from "../../../shared/figures.ts";
import { ConsoleTicket } from "../../../shared/wire/console.ts";
import { apiAs, findApi } from "../../client/connection.ts";
import { stateFolder } from "../../config/home.ts";
import { pin } from "../../embedded/leases.ts";
import { print, tell } from "../../terminal/output.ts";
import { hostProgram } from "../../workspace/programs.ts";
import { openSession } from "../session.ts";

interface Flags {
  open: boolean;
  approver?: boolean;
}

export function define(command: Command): void {
  command
    .option("--no-open", "only print the link")
    .option("--approver", "sign in as your approver token, though you have an admin's")
    .action(async (flags: Flags) => {
      const connection = await openSession();
      const api = flags.approver ? apiAs(connection, "approver") : findApi(connection, "admin", "approver");
      const link = new URL(`${connection.url}/console`);
      const made = await api?.send("POST /v1/console/tickets", ConsoleTicket);
      if (made) link.searchParams.set("ticket", made.ticket);
      if (connection.embedded) pin(stateFolder());
      print(link.href);
      tell(
        made
          ? `That link signs you in once, until ${formatTime(made.expires_at)} UTC.`
          : "Sign in there with an approver's or an admin's token.",
      );
      if (flags.open && hasDesktop()) openInBrowser(link);
    });
}

/** Without one, xdg-open starts a text browser that nobody sees, and that uses up the ticket. */
function hasDesktop(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, BROWSER } = process.env;
  return process.platform === "darwin" || Boolean(DISPLAY || WAYLAND_DISPLAY || BROWSER);
}

function openInBrowser(link: URL): void {
  const opener = hostProgram(process.platform === "darwin" ? "open" : "xdg-open", process.cwd());
  spawn(opener, [link.href], { detached: true, stdio: "ignore" })
    .on("error", ({ message }) => tell(`No browser could be started (${message}). Open the link yourself.`))
    .unref();
}
