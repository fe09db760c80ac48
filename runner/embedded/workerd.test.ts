import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { COMPATIBILITY, DURABLE_OBJECTS } from "./workerd.ts";

test("the embedded Worker has the compatibility settings of the deployed one", () => {
  const { compatibility_date, compatibility_flags } = unstable_readConfig({ config: "wrangler.toml" });
  expect(COMPATIBILITY).toEqual({ date: compatibility_date, flags: compatibility_flags });
});

test("it has the same Durable Objects, each with SQLite", () => {
  const { durable_objects, migrations } = unstable_readConfig({ config: "wrangler.toml" });
  const withSqlite = migrations.flatMap(({ new_sqlite_classes = [] }) => new_sqlite_classes);
  const deployed = durable_objects.bindings.map(({ name, class_name }) => [
    name,
    { className: class_name, useSQLite: withSqlite.includes(class_name) },
  ]);
  expect(DURABLE_OBJECTS).toEqual(Object.fromEntries(deployed));
});
