import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../config/errors.ts";
import type { Extension } from "../extensions/extension.ts";
import type { Spawn } from "../extensions/sub-agents/spawn.ts";
import type { Tool } from "../loop/tool.ts";
import { BackgroundCommands } from "../tools/bash/background.ts";
import { browserTool } from "../tools/browser/browser.ts";
import { findCapabilityTool } from "../tools/find-capability.ts";
import { builtInTools } from "../tools/index.ts";
import { removeFolder } from "../workspace/remove-folder.ts";
import { openSandbox } from "../workspace/sandbox/sandbox.ts";
import { pruneSnapshots } from "../workspace/snapshots/prune.ts";
import { openSnapshots, type Snapshots } from "../workspace/snapshots.ts";
import { temporaryFolder } from "../workspace/temporary-folder.ts";
import { beforeWrite } from "./before-write.ts";
import { CODER } from "./role.ts";
import type { Stint } from "./stint.ts";

/** The part of a run that is on this machine, and that lasts until the process is done with it. */
export interface Workbench {
  tools: Tool[];
  extensions: Extension[];
  snapshots: Snapshots;
  background: BackgroundCommands;
  /** What the gateway is told. */
  facts: { scratch: string; sandboxed: boolean };
  /** Brings the workspace to rest: ends background commands, and sets aside what was planted. */
  settle(): Promise<void>;
  close(): Promise<void>;
}

/** `earlier` are the snapshots that the run already has. */
export async function openWorkbench(
  stint: Stint,
  spawn: Spawn,
  earlier?: readonly string[],
): Promise<Workbench> {
  const { workspace, home, settings, api, observe, role = CODER } = stint;
  const snapshots =
    stint.copy?.snapshots ?? stint.snapshots ?? (await openSnapshots({ workspace, home, earlier }));
  const folder = temporaryFolder("run");
  // The gateway takes no folder of another name for a scratch folder.
  const scratch = join(folder, "gatehouse-scratch");
  mkdirSync(scratch);
  const notify = (text: string): void => observe({ type: "notice", text });
  const copyOf = stint.copy?.of;
  const shell = await openSandbox({
    wanted: settings.sandbox,
    hidden: settings.hidden,
    copyOf,
    workspace,
    home,
    scratch,
    own: folder,
    notify,
  }).catch((error: unknown) => {
    removeFolder(folder);
    throw error;
  });
  const prune = (): Promise<void> =>
    pruneSnapshots(home).catch((error: unknown) =>
      notify(`Old snapshots could not be pruned: ${messageOf(error)}`),
    );
  const background = new BackgroundCommands(shell, scratch);
  const browser = browserTool({ workspace, folder, sandbox: shell, api, notify });
  const extensions: Extension[] = [];
  const close = (): Promise<void> =>
    Promise.all([browser, background, ...extensions].map((part) => part.close?.()))
      .finally(shell.close)
      .then(prune)
      .finally(() => removeFolder(folder));
  try {
    const place = {
      workspace,
      copyOf,
      home,
      scratch,
      settings,
      sandbox: shell,
      snapshots,
      api,
      spawn,
      notify,
    };
    for (const open of role.extensions) extensions.push(await open(place));
  } catch (error) {
    await close();
    throw error;
  }

  const own = [
    ...builtInTools({ shell, outputFolder: scratch, background }),
    browser,
    findCapabilityTool(api),
  ];
  const tools = [
    ...own.filter(({ name }) => role.tools?.includes(name) ?? true),
    ...extensions.flatMap((extension) => extension.tools ?? []),
  ];
  return {
    tools: tools.map((tool) => beforeWrite(tool, shell.beforeWriting)),
    extensions,
    snapshots,
    background,
    facts: { scratch, sandboxed: shell.sandboxed },
    settle: () => background.close().then(shell.settle),
    close,
  };
}
