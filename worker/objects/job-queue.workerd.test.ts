import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { JobQueue } from "./job-queue.ts";

test("a job that keeps failing waits ever longer, never less than it was asked to, and is given up at last", () =>
  runInDurableObject(env.DISPATCHERS.getByName("whk_test"), async (_, { storage: { sql } }) => {
    const queue = new JobQueue({ sql, setAlarm: () => undefined });
    const waitsS = [];
    let givenUp = 0;
    queue.add("job");
    while (queue.size > 0) {
      givenUp += await queue.work(async () => ({ retryAfterS: 20 }));
      for (const { due_at } of sql.exec("SELECT due_at FROM jobs").toArray())
        waitsS.push(Math.round((due_at - Date.now()) / 10_000) * 10);
      sql.exec("UPDATE jobs SET due_at = 0");
    }

    expect(waitsS).toEqual([20, 20, 30, 120, 600, 3600, 10_800, 21_600, 43_200]);
    expect(givenUp).toBe(1);
  }));

test("a backlog is spread over alarms, so no job fails for the calls that those before it used up", () =>
  runInDurableObject(env.DISPATCHERS.getByName("whk_backlog"), async (_, { storage: { sql } }) => {
    const alarms = [];
    const queue = new JobQueue({ sql, setAlarm: (time) => alarms.push(time) });
    const jobs = Array.from({ length: 20 }, (_, place) => place);
    const shifts = [];
    queue.add(...jobs);
    while (queue.size > 0) {
      shifts.push([]);
      await queue.work(async (job) => void shifts.at(-1).push(job));
      queue.schedule();
    }

    expect(shifts).toEqual([jobs.slice(0, 8), jobs.slice(8, 16), jobs.slice(16)]);
    expect(alarms.filter((time) => time <= Date.now())).toHaveLength(3);
  }));
