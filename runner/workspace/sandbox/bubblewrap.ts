import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { ifReadable } from "../readable.ts";
import { RunNetwork } from "./run-network.ts";
import { type Enforcer, inOrder, isShown, type Rule, type Walls } from "./walls.ts";

export interface BubblewrapOptions {
  /** Absolute paths, so that a program planted on the PATH cannot stand in for either. */
  bwrap: string;
  nsenter: string;
  /** Shown as /tmp. */
  tmp: string;
}

const ISOLATION = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  ...["--cap-drop", "ALL", "--die-with-parent", "--new-session"],
];

/**
 * Linux: a new set of namespaces for each command, but for the network's, which the run's commands share. One that
 * stayed up between commands would be quicker, but could not hide secret files that appear later.
 */
export function bubblewrap({ bwrap, nsenter, tmp }: BubblewrapOptions): Enforcer {
  const runNetwork = new RunNetwork(bwrap);
  return {
    isKeeper: true,
    rules: systemRules(tmp),
    async prefix({ rules, network }: Walls) {
      const sockets = hostSockets().filter(
        (path) => isShown(rules, path) && !rules.some((rule) => rule.path === path),
      );
      const mounts = mountsFor(
        inOrder([...rules, ...sockets.map((path): Rule => ({ path, access: "none" }))]),
      );
      const entry = network
        ? []
        : [nsenter, "-t", await runNetwork.pid(), "-U", "-n", "--preserve-credentials"];
      return [...entry, bwrap, ...ISOLATION, ...mounts, "--"];
    },
    close: () => runNetwork.close(),
  };
}

/** Sockets gather in /run and /tmp, so both are replaced. */
function systemRules(tmp: string): Rule[] {
  const real = (...paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));
  return [
    ...real("/tmp", "/var/tmp").map((path): Rule => ({ path, access: "write", source: tmp })),
    ...real("/run", "/var/run").map((path): Rule => ({ path, access: "none" })),
  ];
}

/** A read-only mount does not stop a connection, so each socket that the host has bound elsewhere is covered. */
function hostSockets(): string[] {
  const table = ifReadable(() => readFileSync("/proc/net/unix", "utf8")) ?? "";
  return [...new Set(table.match(/(?<= )\/.*$/gm))]
    .filter((path) => !path.startsWith("/dev/") && ifReadable(() => statSync(path))?.isSocket())
    .flatMap((path) => ifReadable(() => realpathSync(path)) ?? []);
}

function mountsFor(rules: Rule[]): string[] {
  const mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
  // Root may write to the kernel's settings by its user id alone.
  for (const path of ["/proc/sys", "/proc/sysrq-trigger"]) mounts.push("--ro-bind-try", path, path);
  // An empty folder is sealed last, since deeper rules need their mount points made in it.
  const seals: string[] = [];
  for (const { path, access, source } of rules) {
    const stats = ifReadable(() => statSync(path));
    if (access !== "none")
      mounts.push(access === "write" ? "--bind-try" : "--ro-bind-try", source ?? path, path);
    else if (stats?.isDirectory()) {
      mounts.push("--tmpfs", path);
      seals.push("--remount-ro", path);
    } else if (stats) mounts.push("--ro-bind", source ?? "/dev/null", path);
  }
  return [...mounts, ...seals];
}
