import { ask, askToLeave, deny, type Finding } from "../finding.ts";

/** What the standard policy asks about or denies in a shell line, in a sandbox or not. */
export const DANGERS = {
  discard: ask("shell.discard", "It throws away work that may exist nowhere else."),
  publish: askToLeave("shell.publish", "It publishes something beyond this machine."),
  remote: askToLeave("shell.remote", "It acts on another machine with the user's credentials."),
  privilege: askToLeave("shell.privilege", "It runs with another user's privileges."),
  administer: askToLeave("shell.administer", "It administers this machine, beyond the workspace."),
  syntax: ask("shell.unreadable", "Part of it is not valid Bash, so what it would do is not known."),
  size: ask(
    "shell.unreadable",
    "It is too long or too deeply nested to be checked in full (see docs/limits.md).",
  ),
  wreck: deny("shell.wreck", "It could wreck this machine or cut it off."),
  forkBomb: deny("shell.wreck", "It starts copies of itself without end."),
  runsDownload: deny(
    "shell.runs_download",
    "It runs a download unread; save it to a file and read it first.",
  ),
  reverseShell: deny("shell.reverse_shell", "It could hand a shell to another machine."),
  gatehouseCommand: deny("gatehouse.command", "Gatehouse's own commands are for its user, not for an agent."),
  gatehouseVariable: deny("gatehouse.state", "Gatehouse's own state and credentials are off limits."),
} satisfies Record<string, Finding>;

export type Danger = keyof typeof DANGERS;
