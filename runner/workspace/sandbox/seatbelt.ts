import { type Enforcer, pinned, type Rule, type Walls } from "./walls.ts";

export const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

/** `kern.procargs` gives another process's environment, with its keys, unless both it and `process-info` are denied. */
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* pseudo-tty ipc-posix-sem ipc-posix-shm user-preference-read)
(allow signal (target same-sandbox))
(deny process-info*)
(allow process-info* (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (subpath "/dev/fd"))`;

/** Users and groups, logging and file events. The keychain and Launch Services are left out on purpose. */
const SERVICES = [
  "com.apple.system.opendirectoryd.libinfo",
  "com.apple.system.opendirectoryd.membership",
  "com.apple.system.notification_center",
  "com.apple.system.logger",
  "com.apple.logd",
  "com.apple.bsd.dirhelper",
  "com.apple.FSEvents",
];

/** Name lookup, proxy settings and certificate checks. */
const NETWORK_SERVICES = [
  "com.apple.SystemConfiguration.DNSConfiguration",
  "com.apple.SystemConfiguration.configd",
  "com.apple.networkd",
  "com.apple.trustd.agent",
];

/** macOS. It has no namespaces, so /tmp is not replaced, and the loopback is the host's. */
export function seatbelt(): Enforcer {
  return {
    isKeeper: false,
    rules: [],
    prefix: async (walls) => [SANDBOX_EXEC, "-p", seatbeltProfile(walls)],
    close: () => Promise.resolve(),
  };
}

/** In a profile, the last line that matches decides. */
export function seatbeltProfile({ rules, network }: Walls): string {
  const services = [...SERVICES, ...(network ? NETWORK_SERVICES : [])];
  const peers = quote(network ? "*:*" : "localhost:*");
  return [
    BASE,
    `(allow mach-lookup ${services.map((name) => `(global-name ${quote(name)})`).join(" ")})`,
    `(allow network-bind network-inbound (local ip ${peers}))`,
    `(allow network-outbound (remote ip ${peers}))`,
    ...(network
      ? ['(allow network-outbound (literal "/private/var/run/mDNSResponder"))', "(allow system-socket)"]
      : []),
    // A rule goes by path, so a secret file would come out from under it if its folder were renamed.
    ...pinned(rules).flatMap(linesFor),
  ].join("\n");
}

function linesFor({ path, access }: Rule): string[] {
  const below = `(subpath ${quote(path)})`;
  switch (access) {
    case "none":
      // Names stay visible, since a path to a deeper rule is looked up through them.
      return [`(deny file-read-data file-read-xattr file-write* ${below})`];
    case "read":
      return [`(allow file-read-data file-read-xattr ${below})`, `(deny file-write* ${below})`];
    case "write":
      return [
        `(allow file-read-data file-read-xattr file-write* ${below})`,
        `(deny file-write-unlink (literal ${quote(path)}))`,
      ];
  }
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
