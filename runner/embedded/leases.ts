import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { marksIn, ownMark, sweepMarks } from "../machine/processes.ts";
import { gatewayPath } from "./layout.ts";

/** Keeps the gateway up for as long as this process lives: a run can go an hour with no request open. */
export function takeLease(home: string): void {
  const folder = gatewayPath(home, "leases");
  mkdirSync(folder, { recursive: true });
  sweepMarks(folder);
  writeFileSync(join(folder, ownMark()), "");
}

export function hasLease(home: string): boolean {
  return existsSync(join(gatewayPath(home, "leases"), ownMark()));
}

/** So that no command that is still running starts the gateway again. */
export function revokeLeases(home: string): void {
  rmSync(gatewayPath(home, "leases"), { recursive: true, force: true });
}

/** How many living commands use the gateway. */
export function countLeases(home: string): number {
  return sweepMarks(gatewayPath(home, "leases")).length;
}

/** Whether a command uses the gateway, or has since the last look. A lease is left behind to show it. */
export function wasLeased(home: string): boolean {
  const folder = gatewayPath(home, "leases");
  const seen = marksIn(folder).length > 0;
  sweepMarks(folder);
  return seen;
}

/** Keeps the gateway up until it is stopped, for clients that take no lease, such as curl. */
export function pin(home: string): void {
  writeFileSync(gatewayPath(home, "pin"), "");
}

export function unpin(home: string): void {
  rmSync(gatewayPath(home, "pin"), { force: true });
}

export function isPinned(home: string): boolean {
  return existsSync(gatewayPath(home, "pin"));
}
