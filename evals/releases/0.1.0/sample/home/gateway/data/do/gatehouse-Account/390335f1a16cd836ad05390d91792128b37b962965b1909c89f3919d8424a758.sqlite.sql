CREATE TABLE account (token_id TEXT NOT NULL, revoked INTEGER NOT NULL, seq INTEGER NOT NULL, head TEXT NOT NULL, start_seq INTEGER NOT NULL, start_hash TEXT NOT NULL);
INSERT INTO "account" VALUES('tok_7cy0g6c6',0,26,'e3e8d8edbfe2b9a3a2af428c5d978a03e25fb71a7f16802dfe8364d0a2f11ac4',0,'0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE outbox (n INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE spend (period TEXT PRIMARY KEY, amount INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "spend" VALUES('2026-12',11831000);
INSERT INTO "spend" VALUES('2026-12-26',11831000);
INSERT INTO "spend" VALUES('total',11831000);
CREATE TABLE holds (id TEXT PRIMARY KEY, amount INTEGER NOT NULL, expires_at INTEGER NOT NULL, lineage TEXT NOT NULL, body TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE admissions (at INTEGER NOT NULL);
CREATE TABLE runs (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "runs" VALUES('run_7cy0g6c6_dz64mjx1eb','{"id":"run_7cy0g6c6_dz64mjx1eb","token_id":"tok_7cy0g6c6","parent_id":null,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-8e5g5kbxdmOZd7/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","reply","lookup"],"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"outcome":"unverified","created_at":"2026-12-26T11:22:02.338Z","usage":{"prompt_tokens":2959,"cached_tokens":0,"completion_tokens":42},"spent":3043000,"unpriced":false}');
INSERT INTO "runs" VALUES('run_7cy0g6c6_f5mc3gwn33','{"id":"run_7cy0g6c6_f5mc3gwn33","token_id":"tok_7cy0g6c6","parent_id":null,"scratch":null,"read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":null,"workspace":"/srv/shop","sandboxed":true,"outcome":"failed","created_at":"2026-12-26T11:22:03.299Z","usage":{"prompt_tokens":0,"cached_tokens":0,"completion_tokens":0},"spent":0,"unpriced":false}');
INSERT INTO "runs" VALUES('run_7cy0g6c6_hch414a6a5','{"id":"run_7cy0g6c6_hch414a6a5","token_id":"tok_7cy0g6c6","parent_id":null,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-x84922zv99P8Kh/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"],"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"outcome":"blocked","created_at":"2026-12-26T11:22:00.117Z","usage":{"prompt_tokens":4255,"cached_tokens":0,"completion_tokens":99},"spent":4453000,"unpriced":false}');
INSERT INTO "runs" VALUES('run_7cy0g6c6_hmps8hjk1d','{"id":"run_7cy0g6c6_hmps8hjk1d","token_id":"tok_7cy0g6c6","parent_id":null,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-rep4c0knqFATpS/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"],"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"outcome":"success","created_at":"2026-12-26T11:21:59.279Z","usage":{"prompt_tokens":4183,"cached_tokens":0,"completion_tokens":76},"spent":4335000,"unpriced":false}');
CREATE TABLE approvals (id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, open_until INTEGER, body TEXT NOT NULL);
INSERT INTO "approvals" VALUES('apr_7cy0g6c6_vmpgf962ya','ff2e2da583f2c0ce611f334fa9074811d7fb96fafb6509a85b55e5f3c307c562',NULL,'{"call":{"id":"call_4_0","type":"function","function":{"name":"bash","arguments":"{\"command\":\"touch granted\"}"}},"grantable":[{"subject":"06eac3d8a7628a390debb90b7dc019145bebc907d93c081ff5ed7586c3d9ea3f","covers":"run touch granted (in /tmp/gatehouse-test-811HvP/work)"}],"approval":{"id":"apr_7cy0g6c6_vmpgf962ya","token_id":"tok_7cy0g6c6","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_e8g0x6tmap","source":"model","tool":"bash","arguments":{"command":"touch granted"},"rule":"careful.2","reason":"It makes a file.","lifts":"nothing","separate_approver":false,"would_grant":["run touch granted (in /tmp/gatehouse-test-811HvP/work)"],"status":"redeemed","created_at":"2026-12-26T11:22:00.181Z","expires_at":"2026-12-27T11:22:00.646Z","decided_by":"tok_vq1mv4wg","decided_by_name":"local-approver","decided_at":"2026-12-26T11:22:00.646Z","scope":"always","note":null,"automatic":false},"key":"vc84am9rb0v18cf2bb1zv8823r"}');
INSERT INTO "approvals" VALUES('apr_7cy0g6c6_tm0ea69mgj','ef9cc466a79ef9bd158f047311e387fc6b4e5cacd0f54d19ff68dd05d68ffd2d',4102444800000,'{"call":{"id":"call_6_0","type":"function","function":{"name":"bash","arguments":"{\"command\":\"mkdir approved\"}"}},"grantable":[{"subject":"db6f2093ece02197c8eacc464196bc0b979217027fc36c6e2b204eb18e055fbe","covers":"run mkdir approved (in /tmp/gatehouse-test-811HvP/work)"}],"approval":{"id":"apr_7cy0g6c6_tm0ea69mgj","token_id":"tok_7cy0g6c6","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_amav8fjffm","source":"model","tool":"bash","arguments":{"command":"mkdir approved"},"rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","separate_approver":false,"would_grant":["run mkdir approved (in /tmp/gatehouse-test-811HvP/work)"],"status":"pending","created_at":"2026-12-26T11:22:01.178Z","expires_at":"2100-01-01T00:00:00.000Z","decided_by":null,"decided_by_name":null,"decided_at":null,"scope":null,"note":null,"automatic":false}}');
CREATE INDEX approvals_fingerprint ON approvals (fingerprint);
CREATE INDEX approvals_open ON approvals (open_until) WHERE open_until IS NOT NULL;
CREATE TABLE grants (id TEXT PRIMARY KEY, run_id TEXT, subject TEXT NOT NULL, expires_at INTEGER, body TEXT NOT NULL);
INSERT INTO "grants" VALUES('grt_7cy0g6c6_13mpj854aj',NULL,'06eac3d8a7628a390debb90b7dc019145bebc907d93c081ff5ed7586c3d9ea3f',NULL,'{"id":"grt_7cy0g6c6_13mpj854aj","token_id":"tok_7cy0g6c6","run_id":null,"approval_id":"apr_7cy0g6c6_vmpgf962ya","covers":"run touch granted (in /tmp/gatehouse-test-811HvP/work)","created_at":"2026-12-26T11:22:00.646Z","expires_at":null}');
CREATE INDEX grants_run ON grants (run_id);
CREATE TABLE executions (id TEXT PRIMARY KEY, give_up_at INTEGER, body TEXT NOT NULL);
CREATE INDEX executions_open ON executions (give_up_at) WHERE give_up_at IS NOT NULL;
CREATE TABLE passes (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, sealed TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE notices (n INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE warnings (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4904');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1798284128507000000);
