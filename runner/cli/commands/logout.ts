import type { Command } from "commander";
import { forgetLogin, readLogins } from "../../client/logins.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { findRemoteUrl } from "../../embedded/connect.ts";
import { print, tell } from "../../terminal/output.ts";
import { deploymentPath, readDeployment } from "./deploy/record.ts";

export function define(command: Command): void {
  command.action(async () => {
    const home = stateFolder();
    const url = readLogins(home).current;
    if (url === undefined) return print("You are not logged in to any gateway.");
    await forgetLogin(home, url);
    const next = findRemoteUrl(home)
      ? "GATEHOUSE_URL still names a gateway."
      : "Commands now use the embedded gateway.";
    print(`Logged out of ${url}. Its tokens work until they are revoked. ${next}`);
    const deployed = readDeployment(home, url);
    if (deployed)
      tell(
        `You deployed it, so its secrets stay in ${deploymentPath(home, url)}. To log in again: ${hint("deploy", "--name", deployed.name)}`,
      );
  });
}
