import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { execa } from "execa";
import { type Script, startScriptedModel } from "../../../runner/workflows/demo/scripted-model.ts";
import type { Agent } from "./agents.ts";
import { type Memory, watchMemory } from "./memory.ts";
import { prepare } from "./repositories.ts";
import { checkWork, stepOf } from "./task.ts";

export interface Job {
  agent: Agent;
  workspace: string;
  steps: number;
}

/** In milliseconds. */
interface Timing {
  firstRequest: number;
  whole: number;
  /** From the end of each reply to the arrival of the next request: everything but the model. */
  steps: number[];
}

export interface Stage {
  baseUrl: string;
  time(job: Job): Promise<Timing>;
  /** A launch of its own, since watching takes time. */
  weigh(job: Job): Promise<Memory>;
  close(): Promise<void>;
}

const LONGEST_TASK_MS = 600_000;
const REQUEST_STARTED = "http.server.request.start";

/** A scripted model, and agents launched against it one at a time. A launch throws unless the task was really done. */
export async function openStage(): Promise<Stage> {
  let script: Script | undefined;
  const model = await startScriptedModel((request, response) => {
    model.requests.length = 0;
    // opencode also asks for a title.
    return request.body.tools?.length ? script?.(request, response) : { content: "A title" };
  });
  // The clock stops before the model parses a request, which takes longer as the history grows.
  const arrivals = new WeakMap<object, number>();
  const onRequest = ({ request, response }): void =>
    request.once("end", () => arrivals.set(response, performance.now()));
  subscribe(REQUEST_STARTED, onRequest);

  async function launch({ agent, workspace, steps }: Job, onStart?: (pid: number) => void): Promise<Timing> {
    const [asked, answered]: number[][] = [[], []];
    script = ({ body }, response) => {
      const index = asked.push(arrivals.get(response)) - 1;
      response.once("finish", () => answered.push(performance.now()));
      const shows = index > 0 && stepOf(index - 1, agent.dialect, workspace).shows;
      const result = JSON.stringify(body.messages.at(-1));
      if (shows && !result.includes(shows))
        throw new Error(`step ${index} should show "${shows}": ${result}`);
      return index < steps ? { calls: [stepOf(index, agent.dialect, workspace).call] } : { content: "Done." };
    };
    prepare(workspace);
    const [program, ...args] = agent.command;
    const started = performance.now();
    const subprocess = execa(program, [...args, "Do the task"], {
      cwd: workspace,
      env: { ...agent.env, PWD: workspace },
      stdin: "ignore",
      timeout: LONGEST_TASK_MS,
    });
    onStart?.(subprocess.pid);
    const { stdout } = await subprocess;
    const whole = performance.now() - started;
    if (asked.length !== steps + 1 || !stdout.includes("Done."))
      throw new Error(`${agent.name} made ${asked.length} requests in ${steps} steps, and said: ${stdout}`);
    checkWork(workspace, steps);
    agent.launches.push(steps);
    return {
      firstRequest: asked[0] - started,
      whole,
      steps: asked.slice(1).map((time, index) => time - answered[index]),
    };
  }

  return {
    baseUrl: model.baseUrl,
    time: (job) => launch(job),
    weigh: (job) => watchMemory((watch) => launch(job, watch)),
    close: () => model.close().finally(() => unsubscribe(REQUEST_STARTED, onRequest)),
  };
}
