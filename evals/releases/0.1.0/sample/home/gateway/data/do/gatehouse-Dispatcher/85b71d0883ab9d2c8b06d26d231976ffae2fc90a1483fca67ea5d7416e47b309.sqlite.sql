CREATE TABLE webhook (id TEXT NOT NULL, given_up INTEGER NOT NULL DEFAULT 0, last_delivered_at TEXT, last_error TEXT);
INSERT INTO "webhook" VALUES('whk_s21q835rt4',0,NULL,'It answered HTTP 503.');
CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);
INSERT INTO "jobs" VALUES(1,1798289522214,2,'{"id":"evt_4pqnb6n9keewmjkk5tah","timestamp":"2026-12-26T12:51:55.910Z","type":"run.finished","data":{"id":"run_z3bje7ft_a297z5kb2c","token_id":"tok_z3bje7ft","parent_id":null,"scratch":null,"read_only":false,"protected_paths":[],"max_cost_usd":null,"workspace":"/srv/shop","sandboxed":true,"outcome":"failed","created_at":"2026-12-26T12:51:55.863Z","usage":{"prompt_tokens":0,"cached_tokens":0,"completion_tokens":0},"cost_usd":0,"reason":null}}');
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4902');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1798289522214000000);
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
