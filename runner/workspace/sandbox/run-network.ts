import { spawn } from "node:child_process";
import { once } from "node:events";
import { messageOf } from "../../config/errors.ts";

interface Holder {
  pid: Promise<string>;
  end(): Promise<void>;
}

/** A network that has only its own loopback. One idle process holds it open, and commands join it by that process's id. */
export class RunNetwork {
  readonly #bwrap: string;
  #holder: Holder | undefined;

  constructor(bwrap: string) {
    this.#bwrap = bwrap;
  }

  pid(): Promise<string> {
    this.#holder ??= this.#hold();
    return this.#holder.pid;
  }

  async close(): Promise<void> {
    await this.#holder?.end();
  }

  #hold(): Holder {
    const namespaces = ["--unshare-user", "--unshare-net", "--die-with-parent", "--dev-bind", "/", "/"];
    // Detached, so that Ctrl-C does not reach it. It ends when its input closes, however the runner ends.
    const holder = spawn(this.#bwrap, [...namespaces, "/bin/sh", "-c", "echo $$; read -r _"], {
      cwd: "/",
      env: {},
      detached: true,
    });
    const ended = Promise.all([holder.stderr.toArray(), once(holder, "close")])
      .then(([complaint]) => complaint.join("").trim() || `${this.#bwrap} ended at once`, messageOf)
      .finally(() => {
        // Its id may be given to another process.
        this.#holder = undefined;
      });
    return {
      pid: Promise.race([
        once(holder.stdout, "data").then(([line]) => String(line).trim()),
        ended.then((why) => Promise.reject(new Error(why))),
      ]),
      async end() {
        holder.stdin.destroy();
        await ended;
      },
    };
  }
}
