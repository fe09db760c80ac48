CREATE TABLE webhook (id TEXT NOT NULL, given_up INTEGER NOT NULL DEFAULT 0, last_delivered_at TEXT, last_error TEXT);
INSERT INTO "webhook" VALUES('whk_s87egqdkdv',0,NULL,'It answered HTTP 503.');
CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);
INSERT INTO "jobs" VALUES(1,1798284129585,2,'{"id":"evt_jes5kvqhghqns30yx0p3","timestamp":"2026-12-26T11:22:03.309Z","type":"run.finished","data":{"id":"run_7cy0g6c6_f5mc3gwn33","token_id":"tok_7cy0g6c6","parent_id":null,"scratch":null,"read_only":false,"protected_paths":[],"max_cost_usd":null,"workspace":"/srv/shop","sandboxed":true,"outcome":"failed","created_at":"2026-12-26T11:22:03.299Z","usage":{"prompt_tokens":0,"cached_tokens":0,"completion_tokens":0},"cost_usd":0,"reason":null}}');
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4902');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1798284129585000000);
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('jobs',1);
