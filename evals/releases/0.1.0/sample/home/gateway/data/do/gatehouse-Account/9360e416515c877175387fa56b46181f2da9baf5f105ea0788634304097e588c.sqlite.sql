CREATE TABLE account (token_id TEXT NOT NULL, revoked INTEGER NOT NULL, seq INTEGER NOT NULL, head TEXT NOT NULL, start_seq INTEGER NOT NULL, start_hash TEXT NOT NULL);
INSERT INTO "account" VALUES('tok_z3bje7ft',0,26,'64ff3282a4307fc926c56e8a417809c6b27d3a3e10a12e8c9d30a027e96a1c44',0,'0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE outbox (n INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE spend (period TEXT PRIMARY KEY, amount INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "spend" VALUES('2026-12',11831000);
INSERT INTO "spend" VALUES('2026-12-26',11831000);
INSERT INTO "spend" VALUES('total',11831000);
CREATE TABLE holds (id TEXT PRIMARY KEY, amount INTEGER NOT NULL, expires_at INTEGER NOT NULL, lineage TEXT NOT NULL, body TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE admissions (at INTEGER NOT NULL);
CREATE TABLE runs (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "runs" VALUES('run_z3bje7ft_24hwg9vgkt','{"id":"run_z3bje7ft_24hwg9vgkt","token_id":"tok_z3bje7ft","parent_id":null,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-zv2qh8zhFq13KU/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"],"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"outcome":"blocked","created_at":"2026-12-26T12:51:43.265Z","usage":{"prompt_tokens":4255,"cached_tokens":0,"completion_tokens":99},"spent":4453000,"unpriced":false}');
INSERT INTO "runs" VALUES('run_z3bje7ft_a297z5kb2c','{"id":"run_z3bje7ft_a297z5kb2c","token_id":"tok_z3bje7ft","parent_id":null,"scratch":null,"read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":null,"workspace":"/srv/shop","sandboxed":true,"outcome":"failed","created_at":"2026-12-26T12:51:55.863Z","usage":{"prompt_tokens":0,"cached_tokens":0,"completion_tokens":0},"spent":0,"unpriced":false}');
INSERT INTO "runs" VALUES('run_z3bje7ft_ca0m9m1p7b','{"id":"run_z3bje7ft_ca0m9m1p7b","token_id":"tok_z3bje7ft","parent_id":null,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-jt593fnsMKReHs/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"],"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"outcome":"success","created_at":"2026-12-26T12:51:40.979Z","usage":{"prompt_tokens":4183,"cached_tokens":0,"completion_tokens":76},"spent":4335000,"unpriced":false}');
INSERT INTO "runs" VALUES('run_z3bje7ft_zna1nr7n09','{"id":"run_z3bje7ft_zna1nr7n09","token_id":"tok_z3bje7ft","parent_id":null,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-fbez8392zYVz35/gatehouse-scratch","read_only":false,"protected_paths":[],"max_cost_usd":null,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","reply","lookup"],"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"outcome":"unverified","created_at":"2026-12-26T12:51:52.784Z","usage":{"prompt_tokens":2959,"cached_tokens":0,"completion_tokens":42},"spent":3043000,"unpriced":false}');
CREATE TABLE approvals (id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, open_until INTEGER, body TEXT NOT NULL);
INSERT INTO "approvals" VALUES('apr_z3bje7ft_p196ktv2mv','7b45eb403caf0804c4cd176afdb3c0c84231a5b529c10fd3867a9e09c3e27a14',NULL,'{"call":{"id":"call_4_0","type":"function","function":{"name":"bash","arguments":"{\"command\":\"touch granted\"}"}},"grantable":[{"subject":"f0d649473ebef4700c67f5dac5fb683533dbbce8948e3709f126da37f75e4b2e","covers":"run touch granted (in /tmp/gatehouse-test-837FSt/work)"}],"approval":{"id":"apr_z3bje7ft_p196ktv2mv","token_id":"tok_z3bje7ft","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_b5dc900gjb","source":"model","tool":"bash","arguments":{"command":"touch granted"},"rule":"careful.2","reason":"It makes a file.","lifts":"nothing","separate_approver":false,"would_grant":["run touch granted (in /tmp/gatehouse-test-837FSt/work)"],"status":"redeemed","created_at":"2026-12-26T12:51:43.513Z","expires_at":"2026-12-27T12:51:45.538Z","decided_by":"tok_z17bw5bt","decided_by_name":"local-approver","decided_at":"2026-12-26T12:51:45.538Z","scope":"always","note":null,"automatic":false},"key":"3wvjgdgp057xrdscv95v7vwpxc"}');
INSERT INTO "approvals" VALUES('apr_z3bje7ft_189jcfbwsk','e5bf47602c68b12079cebc0b8e20d36c1a18c2f94cfe5baea364dc2d635ba4cf',4102444800000,'{"call":{"id":"call_6_0","type":"function","function":{"name":"bash","arguments":"{\"command\":\"mkdir approved\"}"}},"grantable":[{"subject":"84156230c4857cc8449d940376c6426210c82465685c19416fadaadc64b53fe4","covers":"run mkdir approved (in /tmp/gatehouse-test-837FSt/work)"}],"approval":{"id":"apr_z3bje7ft_189jcfbwsk","token_id":"tok_z3bje7ft","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_zwxkg4vk4a","source":"model","tool":"bash","arguments":{"command":"mkdir approved"},"rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","separate_approver":false,"would_grant":["run mkdir approved (in /tmp/gatehouse-test-837FSt/work)"],"status":"pending","created_at":"2026-12-26T12:51:47.802Z","expires_at":"2100-01-01T00:00:00.000Z","decided_by":null,"decided_by_name":null,"decided_at":null,"scope":null,"note":null,"automatic":false}}');
CREATE INDEX approvals_fingerprint ON approvals (fingerprint);
CREATE INDEX approvals_open ON approvals (open_until) WHERE open_until IS NOT NULL;
CREATE TABLE grants (id TEXT PRIMARY KEY, run_id TEXT, subject TEXT NOT NULL, expires_at INTEGER, body TEXT NOT NULL);
INSERT INTO "grants" VALUES('grt_z3bje7ft_ayd9f9q008',NULL,'f0d649473ebef4700c67f5dac5fb683533dbbce8948e3709f126da37f75e4b2e',NULL,'{"id":"grt_z3bje7ft_ayd9f9q008","token_id":"tok_z3bje7ft","run_id":null,"approval_id":"apr_z3bje7ft_p196ktv2mv","covers":"run touch granted (in /tmp/gatehouse-test-837FSt/work)","created_at":"2026-12-26T12:51:45.538Z","expires_at":null}');
CREATE INDEX grants_run ON grants (run_id);
CREATE TABLE executions (id TEXT PRIMARY KEY, give_up_at INTEGER, body TEXT NOT NULL);
CREATE INDEX executions_open ON executions (give_up_at) WHERE give_up_at IS NOT NULL;
CREATE TABLE passes (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, sealed TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE notices (n INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE warnings (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE refusals (code TEXT PRIMARY KEY, minute INTEGER NOT NULL, count INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO "_cf_KV" VALUES('version',X'FF0F4906');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1798289521077000000);
