import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { oneAtATime } from "../../../shared/one-at-a-time.ts";
import type { Sandbox } from "../../workspace/sandbox/sandbox.ts";

/**
 * Connects to each port that it is sent, and hands the socket back. A socket stays on the network where it was made,
 * so no byte is copied. It does not read, or what a server says first would be lost. It ends when its channel closes.
 */
const PORTER = `
  const attempt = (port, [host, ...others]) => {
    const socket = new net.Socket().pause().connect(port, host, () => process.send("open", socket));
    socket.on("error", () => (others.length > 0 ? attempt(port, others) : process.send("refused")));
  };
  process.on("message", (port) => attempt(port, ["127.0.0.1", "::1"])).on("disconnect", process.exit);
  process.send("ready");
`;

/** The walls fail to go up if something that they cover has just gone. */
const MOST_TRIES = 3;

interface Porter {
  process: ChildProcess;
  /** With what it complained of. */
  ended: Promise<string>;
}

/** Reaches the loopback of the run's own network from outside it. */
export class SandboxDoor {
  readonly #sandbox: Pick<Sandbox, "enclose">;
  #porter: Porter | undefined;
  /** One connection is made at a time, so an answer needs no label. */
  readonly #inTurn = oneAtATime();

  constructor(sandbox: Pick<Sandbox, "enclose">) {
    this.#sandbox = sandbox;
  }

  connect(port: number): Promise<Socket> {
    return this.#inTurn(() => this.#fetch(port));
  }

  async close(): Promise<void> {
    // At once, to end a connection that is being made; and in turn, since one that waited may start another porter.
    await Promise.all([this.#dismiss(), this.#inTurn(() => this.#dismiss())]);
  }

  async #dismiss(): Promise<void> {
    if (this.#porter?.process.connected) this.#porter.process.disconnect();
    await this.#porter?.ended;
  }

  async #fetch(port: number): Promise<Socket> {
    if (!this.#porter?.process.connected) this.#porter = await this.#start(MOST_TRIES);
    this.#porter.process.send(port);
    const [, socket] = await answerOf(this.#porter);
    if (socket instanceof Socket) return socket;
    throw Object.assign(new Error("The connection was refused."), { code: "ECONNREFUSED" });
  }

  async #start(tries: number): Promise<Porter> {
    const { argv, cwd } = await this.#sandbox.enclose([process.execPath, "-e", PORTER]);
    const [program = "", ...args] = argv;
    const child = spawn(program, args, {
      cwd,
      env: {},
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      detached: true,
    });
    const ended = new Promise<string>((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      if (child.stderr) text(child.stderr).then(resolve, resolve);
    });
    const porter = { process: child, ended };
    return answerOf(porter).then(
      () => porter,
      (error: unknown) => (tries > 1 ? this.#start(tries - 1) : Promise.reject(error)),
    );
  }
}

function answerOf({ process, ended }: Porter): Promise<unknown[]> {
  return Promise.race([
    once(process, "message"),
    ended.then((why) => Promise.reject(new Error(`The way into the sandbox closed. ${why}`))),
  ]);
}
