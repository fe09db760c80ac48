import { expect, test } from "vitest";
import app from "../index.ts";
import { DOCUMENT } from "./document.ts";

test("the reference has every route of the app but the console's pages, and no other", () => {
  const served = app.routes
    .filter(({ method, path }) => method !== "ALL" && path !== "/" && !path.startsWith("/console"))
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)(\{.*?\})?/g, "{$1}")}`);
  const documented = Object.entries(DOCUMENT.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );

  expect(new Set(documented), "Each route needs an entry in worker/openapi/operations/").toEqual(
    new Set(served),
  );
});
