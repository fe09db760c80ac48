import { reset } from "cloudflare:test";
import { afterAll } from "vitest";

// Files share a workerd, so each must leave the next no rows in D1, and no Durable Object with an alarm to come.
afterAll(() => reset());
