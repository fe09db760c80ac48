import { type Exit, hostShell, lineOnHost } from "../shell.ts";
import type { PlantWatch } from "./planted/watch.ts";
import type { Sandbox } from "./sandbox.ts";
import type { WalledShell } from "./walled-shell.ts";

/** Nothing runs outside while something runs inside, or before what was planted has been set aside. */
export function guarded(inside: WalledShell, workspace: string, watch: PlantWatch): Sandbox {
  const host = hostShell({ workspace });
  const running = new Map<Promise<Exit>, AbortController>();
  let glance = Promise.resolve();
  const enter = async (start: (stop: AbortSignal) => Promise<Exit>): Promise<Exit> => {
    const stop = new AbortController();
    const exit = glance.then(() => watch.begin()).then(() => start(stop.signal));
    running.set(exit, stop);
    return exit.finally(() => {
      running.delete(exit);
      if (running.size === 0) glance = watch.glance();
      return glance;
    });
  };
  const leave = async (): Promise<void> => {
    for (const stop of running.values()) stop.abort();
    await Promise.allSettled(running.keys());
    await Promise.allSettled([glance]);
    await watch.sweep();
  };
  return {
    sandboxed: true,
    run: (command, options) =>
      options.lifts === "sandbox"
        ? leave().then(() => host.run(command, options))
        : enter((stop) =>
            inside.run(command, { ...options, signal: AbortSignal.any([options.signal, stop]) }),
          ),
    serve: (command, lifts, attend) =>
      lifts === "sandbox"
        ? leave().then(() => attend(lineOnHost(command, workspace)))
        : enter(async (stop) => attend(await inside.enclose(["bash", "-c", command], lifts), stop)),
    enclose: (argv) => watch.begin().then(() => inside.enclose(argv, "nothing")),
    beforeWriting: async (path) => ((await watch.covers(path)) ? leave() : undefined),
    settle: leave,
    close: () => leave().finally(() => inside.close()),
  };
}
