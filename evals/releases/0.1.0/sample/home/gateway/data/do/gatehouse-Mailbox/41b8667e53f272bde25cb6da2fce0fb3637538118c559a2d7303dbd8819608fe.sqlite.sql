CREATE TABLE people (chat_id TEXT PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "people" VALUES('1001','{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T11:22:01.896Z"}');
CREATE TABLE pairings (id TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, open_until INTEGER NOT NULL, body TEXT NOT NULL);
INSERT INTO "pairings" VALUES('par_mc1sc7ygyv','f4b50d4f5d498a012e18a21468cdd04eeb1dc6f4d1a3f6050977f58c44f6a601',0,'{"id":"par_mc1sc7ygyv","role":"member","expires_at":"2026-12-26T11:37:01.864Z","person":{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T11:22:01.896Z"},"approver_id":null,"paired_by":"tok_admin"}');
CREATE TABLE updates (id INTEGER PRIMARY KEY, at INTEGER NOT NULL);
INSERT INTO "updates" VALUES(501,1798284121896);
INSERT INTO "updates" VALUES(502,1798284122294);
INSERT INTO "updates" VALUES(503,1798284122908);
CREATE INDEX updates_at ON updates (at);
CREATE TABLE messages (seq INTEGER PRIMARY KEY AUTOINCREMENT, chat_id TEXT NOT NULL, body TEXT NOT NULL);
INSERT INTO "messages" VALUES(2,'1001','{"chat_id":"1001","from":"Member","text":"Good evening","sent_at":"2026-12-26T11:22:02.000Z"}');
CREATE TABLE sendings (key TEXT PRIMARY KEY, at INTEGER NOT NULL, parts INTEGER NOT NULL, message_id TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "sendings" VALUES('36345c4247651b4109d94a3f44c71de09e91512c0b755c7aed4cf92e0228a552',1798284121924,1,'2');
INSERT INTO "sendings" VALUES('e8910cd3bf039755dd0785929efdc0442e6b1a0684a15626e1c46e7538646e4f',1798284122523,1,'4');
CREATE INDEX sendings_at ON sendings (at);
CREATE TABLE pauses (lane TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE prompts (approval_id TEXT NOT NULL, chat_id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (approval_id, chat_id));
CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('id',X'FF0F220E63686E5F71647239623261716E38');
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4902');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('jobs',3);
INSERT INTO "sqlite_sequence" VALUES('messages',2);
