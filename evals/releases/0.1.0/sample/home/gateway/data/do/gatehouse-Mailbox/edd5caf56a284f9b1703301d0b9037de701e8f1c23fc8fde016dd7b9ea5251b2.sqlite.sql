CREATE TABLE people (chat_id TEXT PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "people" VALUES('1001','{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T12:51:50.751Z"}');
CREATE TABLE pairings (id TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, open_until INTEGER NOT NULL, body TEXT NOT NULL);
INSERT INTO "pairings" VALUES('par_0vtgj8a2b0','9e1093bb6b432197c06046097577d5ecdce17ffd18189b661909a0cade190705',0,'{"id":"par_0vtgj8a2b0","role":"member","expires_at":"2026-12-26T13:06:50.668Z","person":{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T12:51:50.751Z"},"approver_id":null,"paired_by":"tok_admin"}');
CREATE TABLE updates (id INTEGER PRIMARY KEY, at INTEGER NOT NULL);
INSERT INTO "updates" VALUES(501,1798289510751);
INSERT INTO "updates" VALUES(502,1798289512594);
INSERT INTO "updates" VALUES(503,1798289514121);
CREATE INDEX updates_at ON updates (at);
CREATE TABLE messages (seq INTEGER PRIMARY KEY AUTOINCREMENT, chat_id TEXT NOT NULL, body TEXT NOT NULL);
INSERT INTO "messages" VALUES(2,'1001','{"chat_id":"1001","from":"Member","text":"Good evening","sent_at":"2026-12-26T12:51:54.000Z"}');
CREATE TABLE sendings (key TEXT PRIMARY KEY, at INTEGER NOT NULL, parts INTEGER NOT NULL, message_id TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "sendings" VALUES('9285b6b47bb9cf863a39f8dcf16bf26155dce7318e50b27be11e979505a5e078',1798289510834,1,'2');
INSERT INTO "sendings" VALUES('97d860ad56956a0f1a0de9e8a5a82c2c98ca01ffaee0f2b2e00a5b6318490c46',1798289513366,1,'4');
CREATE INDEX sendings_at ON sendings (at);
CREATE TABLE pauses (lane TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE prompts (approval_id TEXT NOT NULL, chat_id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (approval_id, chat_id));
CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('id',X'FF0F220E63686E5F31656172386167683830');
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4902');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('jobs',3);
INSERT INTO "sqlite_sequence" VALUES('messages',2);
