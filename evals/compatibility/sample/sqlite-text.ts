import sqlite from "node-sqlite3-wasm";

/** A database that nothing has open, as SQL with a row on each line. */
export function dumpDatabase(path: string): string {
  return withDatabase(path, (database) => {
    const parts = database.all("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL");
    const rowsOf = ({ name }) => {
      const columns = database.all(`PRAGMA table_info("${name}")`).map((column) => `quote("${column.name}")`);
      const rows = database.all(`SELECT ${columns.join(" || ',' || ")} AS row FROM "${name}"`);
      return rows.map(({ row }) => `INSERT INTO "${name}" VALUES(${row})`);
    };
    const own = parts.filter(({ name }) => name !== "sqlite_sequence");
    const counters = parts.filter(({ name }) => name === "sqlite_sequence");
    const statements = [
      ...own.flatMap((part) => [part.sql, ...(part.type === "table" ? rowsOf(part) : [])]),
      ...counters.flatMap((part) => ["DELETE FROM sqlite_sequence", ...rowsOf(part)]),
    ];
    return statements.map((statement) => `${statement};\n`).join("");
  });
}

export function loadDatabase(path: string, dump: string): void {
  withDatabase(path, (database) => database.exec(`BEGIN;\n${dump}COMMIT;`));
}

function withDatabase<Result>(path: string, use: (database: sqlite.Database) => Result): Result {
  const database = new sqlite.Database(path);
  try {
    // This build reads a write-ahead log only so.
    database.exec("PRAGMA locking_mode = EXCLUSIVE");
    return use(database);
  } finally {
    database.close();
  }
}
