CREATE TABLE d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
);
INSERT INTO "d1_migrations" VALUES(1,'0000_initial.sql','2026-12-26 11:21:54');
INSERT INTO "d1_migrations" VALUES(2,'0001_channels_and_webhooks.sql','2026-12-26 11:21:54');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(2,119);
CREATE TABLE `approvals` (
	`n` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`body` text NOT NULL,
	`id` text GENERATED ALWAYS AS (json_extract(body, '$.id')) VIRTUAL,
	`token_id` text GENERATED ALWAYS AS (json_extract(body, '$.token_id')) VIRTUAL,
	`run_id` text GENERATED ALWAYS AS (json_extract(body, '$.run_id')) VIRTUAL,
	`status` text GENERATED ALWAYS AS (json_extract(body, '$.status')) VIRTUAL
);
INSERT INTO "approvals" VALUES(1,'{"id":"apr_7cy0g6c6_vmpgf962ya","token_id":"tok_7cy0g6c6","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_e8g0x6tmap","source":"model","tool":"bash","arguments":{"command":"touch granted"},"rule":"careful.2","reason":"It makes a file.","lifts":"nothing","separate_approver":false,"would_grant":["run touch granted (in /tmp/gatehouse-test-811HvP/work)"],"status":"redeemed","created_at":"2026-12-26T11:22:00.181Z","expires_at":"2026-12-27T11:22:00.646Z","decided_by":"tok_vq1mv4wg","decided_by_name":"local-approver","decided_at":"2026-12-26T11:22:00.646Z","scope":"always","note":null,"automatic":false}');
INSERT INTO "approvals" VALUES(4,'{"id":"apr_7cy0g6c6_tm0ea69mgj","token_id":"tok_7cy0g6c6","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_amav8fjffm","source":"model","tool":"bash","arguments":{"command":"mkdir approved"},"rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","separate_approver":false,"would_grant":["run mkdir approved (in /tmp/gatehouse-test-811HvP/work)"],"status":"pending","created_at":"2026-12-26T11:22:01.178Z","expires_at":"2100-01-01T00:00:00.000Z","decided_by":null,"decided_by_name":null,"decided_at":null,"scope":null,"note":null,"automatic":false}');
CREATE UNIQUE INDEX `approvals_id` ON `approvals` (`id`);
CREATE INDEX `approvals_status` ON `approvals` (`status`);
CREATE INDEX `approvals_token` ON `approvals` (`token_id`);
CREATE INDEX `approvals_run` ON `approvals` (`run_id`);
CREATE TABLE `capabilities` (
	`name` text PRIMARY KEY NOT NULL,
	`description` text,
	`enabled` integer NOT NULL,
	`definition` text,
	`sealed_secret` text,
	`revision` text NOT NULL
);
INSERT INTO "capabilities" VALUES('lookup','Look an order up.',1,'{"parameters":{"type":"object","properties":{}},"effect":"read","request":{"method":"GET","url":"http://127.0.0.1:28462/lookup","headers":{"authorization":"Bearer {{secret}}"}}}','v1.7f3166c9ab42d1e03dae0626.1b2629c8f5b0d8b7ea97bcfe2ca8ee356ad2891afd5a92df69828571275df6e8ecd839cadd9b','g11gx17n0hv1');
CREATE TABLE `ledger` (
	`n` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`body` text NOT NULL,
	`token_id` text GENERATED ALWAYS AS (json_extract(body, '$.token_id')) VIRTUAL,
	`seq` integer GENERATED ALWAYS AS (json_extract(body, '$.seq')) VIRTUAL,
	`ts` text GENERATED ALWAYS AS (json_extract(body, '$.ts')) VIRTUAL,
	`kind` text GENERATED ALWAYS AS (json_extract(body, '$.kind')) VIRTUAL,
	`run_id` text GENERATED ALWAYS AS (json_extract(body, '$.run_id')) VIRTUAL,
	`model` text GENERATED ALWAYS AS (json_extract(body, '$.model')) VIRTUAL,
	`status` text GENERATED ALWAYS AS (json_extract(body, '$.status')) VIRTUAL,
	`verdict` text GENERATED ALWAYS AS (json_extract(body, '$.verdict')) VIRTUAL
);
INSERT INTO "ledger" VALUES(1,'{"id":"ent_admin_1","token_id":"tok_admin","seq":1,"ts":"2026-12-26T11:21:54.947Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_vq1mv4wg","details":{"role":"approver","policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-approver"},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","hash":"05936ca7bf528809a2b5f48b39173602815fa7dca6635669cea7c214230e12e6"}');
INSERT INTO "ledger" VALUES(2,'{"id":"ent_admin_2","token_id":"tok_admin","seq":2,"ts":"2026-12-26T11:21:54.969Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_7cy0g6c6","details":{"role":"agent","policy":"standard","budget_usd":10,"budget_period":"daily","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-agent"},"prev_hash":"05936ca7bf528809a2b5f48b39173602815fa7dca6635669cea7c214230e12e6","hash":"c32ebd96124554f5f1728f9c6f504831b765f5528960e28fc5838eaa1447693a"}');
INSERT INTO "ledger" VALUES(3,'{"id":"ent_admin_3","token_id":"tok_admin","seq":3,"ts":"2026-12-26T11:21:55.035Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.saved","target":"sample","details":{"id":"sample","base_url":"http://127.0.0.1:28461/v1","dialect":"openai","has_key":true,"synced_at":null},"prev_hash":"c32ebd96124554f5f1728f9c6f504831b765f5528960e28fc5838eaa1447693a","hash":"88d87208bd5dda5afd08fe7742a408bd4a09650328c6fe66b9098dade6e7a4ab"}');
INSERT INTO "ledger" VALUES(4,'{"id":"ent_admin_4","token_id":"tok_admin","seq":4,"ts":"2026-12-26T11:21:55.091Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.synced","target":"sample","details":{"models":1},"prev_hash":"88d87208bd5dda5afd08fe7742a408bd4a09650328c6fe66b9098dade6e7a4ab","hash":"905d96c951cd271693b0bbb79e273d038a7dd5cfc630b006d2830efb62ba81ff"}');
INSERT INTO "ledger" VALUES(5,'{"id":"ent_admin_5","token_id":"tok_admin","seq":5,"ts":"2026-12-26T11:21:55.485Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"coder","details":{"id":"coder","context_window":32768,"routes":[{"provider":"sample","model":"scripted","price":{"input":1,"output":2}}]},"prev_hash":"905d96c951cd271693b0bbb79e273d038a7dd5cfc630b006d2830efb62ba81ff","hash":"787df115acc516bee07961dd04cddc9c28318f50e1858b98c3e9642b1aae3a0e"}');
INSERT INTO "ledger" VALUES(6,'{"id":"ent_admin_6","token_id":"tok_admin","seq":6,"ts":"2026-12-26T11:21:55.750Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"everyday","details":{"id":"everyday","alias_of":"coder"},"prev_hash":"787df115acc516bee07961dd04cddc9c28318f50e1858b98c3e9642b1aae3a0e","hash":"9acbd4bbf2f236bad35f8bc4317c878b9ac475384deca899885c1fe59bc14e14"}');
INSERT INTO "ledger" VALUES(7,'{"id":"ent_admin_7","token_id":"tok_admin","seq":7,"ts":"2026-12-26T11:21:56.036Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.saved","target":"pulled-models","details":{"id":"pulled-models","base_url":"http://127.0.0.1:41995/v1","dialect":"llama.cpp","default_price":{"input":0,"output":0},"first_token_timeout_s":1800,"has_key":true,"synced_at":null},"prev_hash":"9acbd4bbf2f236bad35f8bc4317c878b9ac475384deca899885c1fe59bc14e14","hash":"a7dcdee7bcfb3428afc713d595829556ab49368d2cc0100f2360dda727532040"}');
INSERT INTO "ledger" VALUES(8,'{"id":"ent_admin_8","token_id":"tok_admin","seq":8,"ts":"2026-12-26T11:21:56.066Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"pulled","details":{"id":"pulled","context_window":32768,"routes":[{"provider":"pulled-models","model":"pulled","price":{"input":0,"output":0}}]},"prev_hash":"a7dcdee7bcfb3428afc713d595829556ab49368d2cc0100f2360dda727532040","hash":"5e3b55561df78d64ee03587fbdc6fbb9effc992ac99d1b50d5326060e49e44d3"}');
INSERT INTO "ledger" VALUES(9,'{"id":"ent_admin_9","token_id":"tok_admin","seq":9,"ts":"2026-12-26T11:21:56.398Z","witness":"gateway","kind":"admin","run_id":null,"change":"capability.saved","target":"lookup","details":{"name":"lookup","description":"Look an order up.","effect":"read","runs_in":"worker","origin":"http://127.0.0.1:28462","enabled":true,"built_in":false,"definition_hash":"193a3983eea5ee5c74dc104c0520faa88d6902649f2004e084356c8c6e421b00"},"prev_hash":"5e3b55561df78d64ee03587fbdc6fbb9effc992ac99d1b50d5326060e49e44d3","hash":"e78904e57c6441f914c39c5f7a8e935d4595190385a9d854cdf5ec32b15f3c0d"}');
INSERT INTO "ledger" VALUES(10,'{"id":"ent_admin_10","token_id":"tok_admin","seq":10,"ts":"2026-12-26T11:21:56.870Z","witness":"gateway","kind":"admin","run_id":null,"change":"policy.saved","target":"careful","details":{"id":"careful","description":"","extends":"standard","rules":[{"capability":"bash","argv":["sh","check.sh"],"verdict":"allow","reason":"It is the check.","examples":[],"not_examples":[]},{"capability":"bash","argv":["touch"],"verdict":"ask","reason":"It makes a file.","examples":[],"not_examples":[]},{"capability":"bash","argv":["mkdir"],"verdict":"ask","reason":"It makes a folder.","examples":[],"not_examples":[]},{"capability":"lookup","verdict":"allow","reason":"It only reads.","examples":[],"not_examples":[]}],"version":1,"built_in":false},"prev_hash":"e78904e57c6441f914c39c5f7a8e935d4595190385a9d854cdf5ec32b15f3c0d","hash":"a36e554baddf2e4c44149632562f46f0e172001e69deba6bdde0e8a8e821e87f"}');
INSERT INTO "ledger" VALUES(11,'{"id":"ent_admin_11","token_id":"tok_admin","seq":11,"ts":"2026-12-26T11:21:57.401Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.updated","target":"tok_7cy0g6c6","details":{"policy":"careful","budget_usd":5,"budget_period":"total"},"prev_hash":"a36e554baddf2e4c44149632562f46f0e172001e69deba6bdde0e8a8e821e87f","hash":"7cb97529db48a0418a770ec6e1a60fe78295f19d652caf2fa9cc08cbdb66b697"}');
INSERT INTO "ledger" VALUES(12,'{"id":"ent_admin_12","token_id":"tok_admin","seq":12,"ts":"2026-12-26T11:21:57.618Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_64vgvgxa","details":{"role":"agent","policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"former"},"prev_hash":"7cb97529db48a0418a770ec6e1a60fe78295f19d652caf2fa9cc08cbdb66b697","hash":"5889f39ee82843161beeab2c626bf28b2e1493ff5670e69d1e403e1937b265a4"}');
INSERT INTO "ledger" VALUES(13,'{"id":"ent_admin_13","token_id":"tok_admin","seq":13,"ts":"2026-12-26T11:21:57.930Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.revoked","target":"tok_64vgvgxa","details":{},"prev_hash":"5889f39ee82843161beeab2c626bf28b2e1493ff5670e69d1e403e1937b265a4","hash":"b4a199583309fcd7ed57211bb53a6d5ba35bd7ef22844af380cd12956a1b48fa"}');
INSERT INTO "ledger" VALUES(14,'{"id":"ent_7cy0g6c6_1","token_id":"tok_7cy0g6c6","seq":1,"ts":"2026-12-26T11:21:59.279Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hmps8hjk1d","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-rep4c0knqFATpS/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"]},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","hash":"9451a55e260050dc55a6fc8005f259d9eebb4f0af5bbccd5cc3174252411508f"}');
INSERT INTO "ledger" VALUES(15,'{"id":"ent_7cy0g6c6_2","token_id":"tok_7cy0g6c6","seq":2,"ts":"2026-12-26T11:21:59.434Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_8d7qhw82xs","run_id":"run_7cy0g6c6_hmps8hjk1d","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1330,"cached_tokens":0,"completion_tokens":38,"cost_usd":0.001406,"estimated":false,"first_token_ms":42,"duration_ms":58,"error":null,"prev_hash":"9451a55e260050dc55a6fc8005f259d9eebb4f0af5bbccd5cc3174252411508f","hash":"d80f9b2d657d0896c0128bf18034bdde8f20bc49e9693c696e65ec29ead23f8a"}');
INSERT INTO "ledger" VALUES(16,'{"id":"ent_7cy0g6c6_3","token_id":"tok_7cy0g6c6","seq":3,"ts":"2026-12-26T11:21:59.440Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hmps8hjk1d","request_id":"req_7cy0g6c6_8d7qhw82xs","action_id":"act_7cy0g6c6_zebrmkmfa4","source":"model","tool":"write_file","verdict":"allow","capability":"write_file","rule":"workspace.write","reason":"It writes in the workspace.","lifts":"nothing","arguments":{"path":"greeting.txt","content":"Hello\n"},"arguments_hash":"1d12b9f2ce3cd6821111959cafb7dc73723024283cfb31b94cbe597397a371b2","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"d80f9b2d657d0896c0128bf18034bdde8f20bc49e9693c696e65ec29ead23f8a","hash":"d0a88ee611b74dbf62a0964f4d219f68a6d4387903fe73a7746bd7f0435cac31"}');
INSERT INTO "ledger" VALUES(17,'{"id":"ent_7cy0g6c6_4","token_id":"tok_7cy0g6c6","seq":4,"ts":"2026-12-26T11:21:59.497Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_q48rvyg0pg","run_id":"run_7cy0g6c6_hmps8hjk1d","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1398,"cached_tokens":0,"completion_tokens":33,"cost_usd":0.001464,"estimated":false,"first_token_ms":13,"duration_ms":16,"error":null,"prev_hash":"d0a88ee611b74dbf62a0964f4d219f68a6d4387903fe73a7746bd7f0435cac31","hash":"3b68d882bee228ec5c99cdb9f862bd63dd453325c8720cccbeb2de4d7e98b4c7"}');
INSERT INTO "ledger" VALUES(18,'{"id":"ent_7cy0g6c6_5","token_id":"tok_7cy0g6c6","seq":5,"ts":"2026-12-26T11:21:59.497Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hmps8hjk1d","request_id":"req_7cy0g6c6_q48rvyg0pg","action_id":"act_7cy0g6c6_51r0xhd0h4","source":"model","tool":"remember","verdict":"allow","capability":"remember","rule":"internal","reason":"It touches nothing outside the run.","lifts":"nothing","arguments":{"fact":"Greetings are short."},"arguments_hash":"39aad4bc27d4f39f58d3e9349cd4e8bb3b64d3df5161d72c7f0af214b1022bba","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"3b68d882bee228ec5c99cdb9f862bd63dd453325c8720cccbeb2de4d7e98b4c7","hash":"9515f4696f677aba719b195d1dacf99efb9fd3598b984abf42084f86123d6468"}');
INSERT INTO "ledger" VALUES(19,'{"id":"ent_7cy0g6c6_6","token_id":"tok_7cy0g6c6","seq":6,"ts":"2026-12-26T11:21:59.519Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_8pafynnb0s","run_id":"run_7cy0g6c6_hmps8hjk1d","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1455,"cached_tokens":0,"completion_tokens":5,"cost_usd":0.001465,"estimated":false,"first_token_ms":6,"duration_ms":11,"error":null,"prev_hash":"9515f4696f677aba719b195d1dacf99efb9fd3598b984abf42084f86123d6468","hash":"1b20b9a0d37d9d1dd8679f83e1d505206237231c2690d082ecdf213fcc4c096a"}');
INSERT INTO "ledger" VALUES(20,'{"id":"ent_7cy0g6c6_7","token_id":"tok_7cy0g6c6","seq":7,"ts":"2026-12-26T11:21:59.575Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hmps8hjk1d","request_id":null,"action_id":"act_7cy0g6c6_b8fq3p9c62","source":"verifier","tool":"bash","verdict":"allow","capability":"bash","rule":"careful.1","reason":"It is the check.","lifts":"nothing","arguments":{"command":"sh check.sh","timeout_s":1800},"arguments_hash":"6dfc9a418a0d6758c5345fd1d983a91d8337f4fbf6cb264e6b757d60d02ba096","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"1b20b9a0d37d9d1dd8679f83e1d505206237231c2690d082ecdf213fcc4c096a","hash":"6e1301abaa517d5986c12c80489ff370e586e96454b969cfc1abb9725605ee2f"}');
INSERT INTO "ledger" VALUES(21,'{"id":"ent_7cy0g6c6_8","token_id":"tok_7cy0g6c6","seq":8,"ts":"2026-12-26T11:21:59.641Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hmps8hjk1d","status":"ended","results":[{"action_id":"act_7cy0g6c6_zebrmkmfa4","ok":true},{"action_id":"act_7cy0g6c6_51r0xhd0h4","ok":true},{"action_id":"act_7cy0g6c6_b8fq3p9c62","ok":true,"exit_code":0}],"outcome":"success","reason":"Nothing broke: the check passed.","prev_hash":"6e1301abaa517d5986c12c80489ff370e586e96454b969cfc1abb9725605ee2f","hash":"c0517d9260ec510f997fb55b0d2d7015dc91a3e54dded495ff9e0b38f13aad4d"}');
INSERT INTO "ledger" VALUES(22,'{"id":"ent_7cy0g6c6_9","token_id":"tok_7cy0g6c6","seq":9,"ts":"2026-12-26T11:22:00.117Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hch414a6a5","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-hfzc2ah3wTlj8h/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"]},"prev_hash":"c0517d9260ec510f997fb55b0d2d7015dc91a3e54dded495ff9e0b38f13aad4d","hash":"c54bbe3625cde7aaf195a708399e78e597857c2c3bb29f7b552b9297d196066b"}');
INSERT INTO "ledger" VALUES(23,'{"id":"ent_7cy0g6c6_10","token_id":"tok_7cy0g6c6","seq":10,"ts":"2026-12-26T11:22:00.143Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_9x88w9d8vv","run_id":"run_7cy0g6c6_hch414a6a5","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1355,"cached_tokens":0,"completion_tokens":37,"cost_usd":0.001429,"estimated":false,"first_token_ms":4,"duration_ms":6,"error":null,"prev_hash":"c54bbe3625cde7aaf195a708399e78e597857c2c3bb29f7b552b9297d196066b","hash":"3559529622808ab8ccd1d3caabc5c6df80bd63a0174abeda89b6ecc84e4b24a7"}');
INSERT INTO "ledger" VALUES(24,'{"id":"ent_7cy0g6c6_11","token_id":"tok_7cy0g6c6","seq":11,"ts":"2026-12-26T11:22:00.143Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hch414a6a5","request_id":"req_7cy0g6c6_9x88w9d8vv","action_id":"act_7cy0g6c6_mw6vb3ee8m","source":"model","tool":"write_file","verdict":"allow","capability":"write_file","rule":"workspace.write","reason":"It writes in the workspace.","lifts":"nothing","arguments":{"path":"tidy.txt","content":"Tidied\n"},"arguments_hash":"6e9a4f7a09e4d636e7139bfbc84fa9322583e539e9a3791640456a620085452c","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"3559529622808ab8ccd1d3caabc5c6df80bd63a0174abeda89b6ecc84e4b24a7","hash":"f7d805c8de8582e6e58df2b10e45bbc8b6b9642fea638eaf1c0f1f2b39c725bf"}');
INSERT INTO "ledger" VALUES(25,'{"id":"ent_7cy0g6c6_12","token_id":"tok_7cy0g6c6","seq":12,"ts":"2026-12-26T11:22:00.180Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_k3wsjg8r2q","run_id":"run_7cy0g6c6_hch414a6a5","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1422,"cached_tokens":0,"completion_tokens":31,"cost_usd":0.001484,"estimated":false,"first_token_ms":4,"duration_ms":6,"error":null,"prev_hash":"f7d805c8de8582e6e58df2b10e45bbc8b6b9642fea638eaf1c0f1f2b39c725bf","hash":"c59f8fa628e76c9a93e426bff79fea886357d6e928d1dbe6444948c817734c45"}');
INSERT INTO "ledger" VALUES(26,'{"id":"ent_7cy0g6c6_13","token_id":"tok_7cy0g6c6","seq":13,"ts":"2026-12-26T11:22:00.181Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hch414a6a5","request_id":"req_7cy0g6c6_k3wsjg8r2q","action_id":"act_7cy0g6c6_e8g0x6tmap","source":"model","tool":"bash","verdict":"ask","capability":"bash","rule":"careful.2","reason":"It makes a file.","lifts":"nothing","arguments":{"command":"touch granted"},"arguments_hash":"12c7543bddc1618357b00a0407dcd75d0c8a542e9d54c5e624e45ea807e3dd2b","policy":"careful","policy_version":1,"state":"pending","approval_id":"apr_7cy0g6c6_vmpgf962ya","prev_hash":"c59f8fa628e76c9a93e426bff79fea886357d6e928d1dbe6444948c817734c45","hash":"97f39924bf35ac66ab513783588ccbfab9ce81aa8125d7e42e22a33ba530f368"}');
INSERT INTO "ledger" VALUES(27,'{"id":"ent_7cy0g6c6_14","token_id":"tok_7cy0g6c6","seq":14,"ts":"2026-12-26T11:22:00.265Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hch414a6a5","status":"ended","results":[{"action_id":"act_7cy0g6c6_mw6vb3ee8m","ok":true}],"outcome":"blocked","reason":"A call to bash waits for an approver. It makes a file.","prev_hash":"97f39924bf35ac66ab513783588ccbfab9ce81aa8125d7e42e22a33ba530f368","hash":"4b570171dfdbc1ca803891574760f251d9b7124e019332b13a1450e0ec6cdbdd"}');
INSERT INTO "ledger" VALUES(28,'{"id":"ent_7cy0g6c6_15","token_id":"tok_7cy0g6c6","seq":15,"ts":"2026-12-26T11:22:00.646Z","witness":"gateway","kind":"approval","approval_id":"apr_7cy0g6c6_vmpgf962ya","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_e8g0x6tmap","status":"approved","decided_by":"tok_vq1mv4wg","decided_by_name":"local-approver","scope":"always","note":null,"automatic":false,"prev_hash":"4b570171dfdbc1ca803891574760f251d9b7124e019332b13a1450e0ec6cdbdd","hash":"ad0a45f3d0fe1392c85c21c6adced071b7cec1147d462878b4f17d3ed8b702e8"}');
INSERT INTO "ledger" VALUES(29,'{"id":"ent_7cy0g6c6_16","token_id":"tok_7cy0g6c6","seq":16,"ts":"2026-12-26T11:22:01.105Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hch414a6a5","status":"updated","settings":{"sandboxed":false,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-x84922zv99P8Kh/gatehouse-scratch"},"prev_hash":"ad0a45f3d0fe1392c85c21c6adced071b7cec1147d462878b4f17d3ed8b702e8","hash":"bb2ba3301a6b2c66307d2c5cb97c91ded3e81e2e1a764fd8d767848ba5457b90"}');
INSERT INTO "ledger" VALUES(30,'{"id":"ent_7cy0g6c6_17","token_id":"tok_7cy0g6c6","seq":17,"ts":"2026-12-26T11:22:01.118Z","witness":"gateway","kind":"approval","approval_id":"apr_7cy0g6c6_vmpgf962ya","run_id":"run_7cy0g6c6_hch414a6a5","action_id":"act_7cy0g6c6_e8g0x6tmap","status":"redeemed","decided_by":"tok_vq1mv4wg","decided_by_name":"local-approver","scope":"always","note":null,"automatic":false,"prev_hash":"bb2ba3301a6b2c66307d2c5cb97c91ded3e81e2e1a764fd8d767848ba5457b90","hash":"9261900543fa8c6f10dacd02aace7b6c65e7ed0dc3013dd2cdb761e373cab12b"}');
INSERT INTO "ledger" VALUES(31,'{"id":"ent_7cy0g6c6_18","token_id":"tok_7cy0g6c6","seq":18,"ts":"2026-12-26T11:22:01.177Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_3k4fkh46fd","run_id":"run_7cy0g6c6_hch414a6a5","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1478,"cached_tokens":0,"completion_tokens":31,"cost_usd":0.00154,"estimated":false,"first_token_ms":9,"duration_ms":13,"error":null,"prev_hash":"9261900543fa8c6f10dacd02aace7b6c65e7ed0dc3013dd2cdb761e373cab12b","hash":"24f71a11821cdfe09f878edbe2e501f190694ef64bf2935a238b35dc03422287"}');
INSERT INTO "ledger" VALUES(32,'{"id":"ent_7cy0g6c6_19","token_id":"tok_7cy0g6c6","seq":19,"ts":"2026-12-26T11:22:01.178Z","witness":"gateway","kind":"action","run_id":"run_7cy0g6c6_hch414a6a5","request_id":"req_7cy0g6c6_3k4fkh46fd","action_id":"act_7cy0g6c6_amav8fjffm","source":"model","tool":"bash","verdict":"ask","capability":"bash","rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","arguments":{"command":"mkdir approved"},"arguments_hash":"3fbf0c56f2247bc4bf0973b5cf9353bcbffd89981bc453de8b87adcd586b7f19","policy":"careful","policy_version":1,"state":"pending","approval_id":"apr_7cy0g6c6_tm0ea69mgj","prev_hash":"24f71a11821cdfe09f878edbe2e501f190694ef64bf2935a238b35dc03422287","hash":"306ca63fa38f9593f0fe3b0e62543a5746452f6b6c18c3149ff5474ab031fcbd"}');
INSERT INTO "ledger" VALUES(33,'{"id":"ent_7cy0g6c6_20","token_id":"tok_7cy0g6c6","seq":20,"ts":"2026-12-26T11:22:01.281Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_hch414a6a5","status":"ended","results":[{"action_id":"act_7cy0g6c6_e8g0x6tmap","ok":true,"exit_code":0}],"outcome":"blocked","reason":"A call to bash waits for an approver. It makes a folder.","prev_hash":"306ca63fa38f9593f0fe3b0e62543a5746452f6b6c18c3149ff5474ab031fcbd","hash":"acfc7409e4619f4ac990f20b0202c3cab3ca8d41e1112a45c30831342a15684c"}');
INSERT INTO "ledger" VALUES(34,'{"id":"ent_admin_14","token_id":"tok_admin","seq":14,"ts":"2026-12-26T11:22:01.680Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.saved","target":"chn_qdr9b2aqn8","details":{"id":"chn_qdr9b2aqn8","kind":"telegram","mode":"polling","token_id":"tok_7cy0g6c6","bot":"stand_in_bot","base_url":"http://127.0.0.1:28463","created_at":"2026-12-26T11:22:01.676Z"},"prev_hash":"b4a199583309fcd7ed57211bb53a6d5ba35bd7ef22844af380cd12956a1b48fa","hash":"5d379cb224611135cb4e6ecbd23f1432319f52b1305ad2956c8d4ac7b9a7cf01"}');
INSERT INTO "ledger" VALUES(35,'{"id":"ent_admin_15","token_id":"tok_admin","seq":15,"ts":"2026-12-26T11:22:01.865Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.pairing_opened","target":"chn_qdr9b2aqn8","details":{"role":"member","approver_id":null},"prev_hash":"5d379cb224611135cb4e6ecbd23f1432319f52b1305ad2956c8d4ac7b9a7cf01","hash":"1e48b6781b72c1bfab95b40eda2778ff435e906f451854e4c9402cc9eda9b7c6"}');
INSERT INTO "ledger" VALUES(36,'{"id":"ent_admin_16","token_id":"tok_admin","seq":16,"ts":"2026-12-26T11:22:01.904Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.paired","target":"chn_qdr9b2aqn8","details":{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T11:22:01.896Z"},"prev_hash":"1e48b6781b72c1bfab95b40eda2778ff435e906f451854e4c9402cc9eda9b7c6","hash":"5ca0e0450800840391af7438452e6ba506dc6989bbdb6b9356e3cda52b0df09b"}');
INSERT INTO "ledger" VALUES(37,'{"id":"ent_7cy0g6c6_21","token_id":"tok_7cy0g6c6","seq":21,"ts":"2026-12-26T11:22:02.338Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_dz64mjx1eb","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-811HvP/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-8e5g5kbxdmOZd7/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","reply","lookup"]},"prev_hash":"acfc7409e4619f4ac990f20b0202c3cab3ca8d41e1112a45c30831342a15684c","hash":"24e9e2d480fd1b1754dbf6d2e5497ddf6327f9b8068bbd3abde6d012a526e6dc"}');
INSERT INTO "ledger" VALUES(38,'{"id":"ent_7cy0g6c6_22","token_id":"tok_7cy0g6c6","seq":22,"ts":"2026-12-26T11:22:02.362Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_psn9mnn5gp","run_id":"run_7cy0g6c6_dz64mjx1eb","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1457,"cached_tokens":0,"completion_tokens":9,"cost_usd":0.001475,"estimated":false,"first_token_ms":3,"duration_ms":6,"error":null,"prev_hash":"24e9e2d480fd1b1754dbf6d2e5497ddf6327f9b8068bbd3abde6d012a526e6dc","hash":"50cda7ebda624c6c09b3ccea4ce23d049f62017f6010024250223d61dce81809"}');
INSERT INTO "ledger" VALUES(39,'{"id":"ent_7cy0g6c6_23","token_id":"tok_7cy0g6c6","seq":23,"ts":"2026-12-26T11:22:02.390Z","witness":"gateway","kind":"model_call","request_id":"req_7cy0g6c6_k8e06czeje","run_id":"run_7cy0g6c6_dz64mjx1eb","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1502,"cached_tokens":0,"completion_tokens":33,"cost_usd":0.001568,"estimated":false,"first_token_ms":4,"duration_ms":6,"error":null,"prev_hash":"50cda7ebda624c6c09b3ccea4ce23d049f62017f6010024250223d61dce81809","hash":"bf080a4e7e2f2feff15066898ddc011aef1926af4d4fd5c5b7e9956adfa2cf26"}');
INSERT INTO "ledger" VALUES(40,'{"id":"ent_7cy0g6c6_24","token_id":"tok_7cy0g6c6","seq":24,"ts":"2026-12-26T11:22:02.434Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_dz64mjx1eb","status":"ended","results":[],"outcome":"unverified","reason":"No check was wanted.","prev_hash":"bf080a4e7e2f2feff15066898ddc011aef1926af4d4fd5c5b7e9956adfa2cf26","hash":"bc324a4ba4d74b889ab6f71324501f70eae4ec35de81291d1ff8029139e7fde7"}');
INSERT INTO "ledger" VALUES(41,'{"id":"ent_admin_17","token_id":"tok_admin","seq":17,"ts":"2026-12-26T11:22:03.238Z","witness":"gateway","kind":"admin","run_id":null,"change":"webhook.created","target":"whk_s87egqdkdv","details":{"id":"whk_s87egqdkdv","origin":"http://127.0.0.1:28462","events":["run.finished"],"token_id":null,"created_at":"2026-12-26T11:22:03.234Z"},"prev_hash":"5ca0e0450800840391af7438452e6ba506dc6989bbdb6b9356e3cda52b0df09b","hash":"070ec8b0b4caca43e180b98938d3ce9cbd0e88f1e56db014345be02fd6421a66"}');
INSERT INTO "ledger" VALUES(42,'{"id":"ent_7cy0g6c6_25","token_id":"tok_7cy0g6c6","seq":25,"ts":"2026-12-26T11:22:03.299Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_f5mc3gwn33","status":"opened","settings":{"workspace":"/srv/shop","sandboxed":true},"prev_hash":"bc324a4ba4d74b889ab6f71324501f70eae4ec35de81291d1ff8029139e7fde7","hash":"1eeb11464eed6e9a5bb0b8ea6dd962244a358402c64dedb70fb77a1e2780127b"}');
INSERT INTO "ledger" VALUES(43,'{"id":"ent_7cy0g6c6_26","token_id":"tok_7cy0g6c6","seq":26,"ts":"2026-12-26T11:22:03.309Z","witness":"runner","kind":"run","run_id":"run_7cy0g6c6_f5mc3gwn33","status":"ended","outcome":"failed","prev_hash":"1eeb11464eed6e9a5bb0b8ea6dd962244a358402c64dedb70fb77a1e2780127b","hash":"e3e8d8edbfe2b9a3a2af428c5d978a03e25fb71a7f16802dfe8364d0a2f11ac4"}');
CREATE UNIQUE INDEX `ledger_chain` ON `ledger` (`token_id`,`seq`);
CREATE INDEX `ledger_token` ON `ledger` (`token_id`);
CREATE INDEX `ledger_kind` ON `ledger` (`kind`);
CREATE INDEX `ledger_run` ON `ledger` (`run_id`) WHERE run_id IS NOT NULL;
CREATE INDEX `ledger_model` ON `ledger` (`model`) WHERE model IS NOT NULL;
CREATE INDEX `ledger_status` ON `ledger` (`status`) WHERE status IS NOT NULL;
CREATE INDEX `ledger_verdict` ON `ledger` (`verdict`) WHERE verdict IS NOT NULL;
CREATE TABLE `ledger_hours` (
	`hour` text PRIMARY KEY NOT NULL,
	`first_n` integer NOT NULL,
	`last_n` integer NOT NULL
);
INSERT INTO "ledger_hours" VALUES('2026-12-26T11',1,43);
CREATE INDEX `ledger_hours_last` ON `ledger_hours` (`last_n`);
CREATE TABLE `models` (
	`id` text PRIMARY KEY NOT NULL,
	`definition` text NOT NULL,
	`created_at` text NOT NULL
);
INSERT INTO "models" VALUES('coder','{"id":"coder","context_window":32768,"routes":[{"provider":"sample","model":"scripted","price":{"input":1,"output":2}}]}','2026-12-26T11:21:55.483Z');
INSERT INTO "models" VALUES('everyday','{"id":"everyday","alias_of":"coder"}','2026-12-26T11:21:55.747Z');
INSERT INTO "models" VALUES('pulled','{"id":"pulled","context_window":32768,"routes":[{"provider":"pulled-models","model":"pulled","price":{"input":0,"output":0}}]}','2026-12-26T11:21:56.064Z');
CREATE TABLE `policies` (
	`id` text PRIMARY KEY NOT NULL,
	`definition` text,
	`version` integer NOT NULL
);
INSERT INTO "policies" VALUES('careful','{"id":"careful","description":"","extends":"standard","rules":[{"capability":"bash","argv":["sh","check.sh"],"verdict":"allow","reason":"It is the check.","examples":[],"not_examples":[]},{"capability":"bash","argv":["touch"],"verdict":"ask","reason":"It makes a file.","examples":[],"not_examples":[]},{"capability":"bash","argv":["mkdir"],"verdict":"ask","reason":"It makes a folder.","examples":[],"not_examples":[]},{"capability":"lookup","verdict":"allow","reason":"It only reads.","examples":[],"not_examples":[]}]}',1);
CREATE TABLE `providers` (
	`id` text PRIMARY KEY NOT NULL,
	`settings` text NOT NULL,
	`sealed_key` text,
	`offers` text,
	`synced_at` text,
	`created_at` text NOT NULL
);
INSERT INTO "providers" VALUES('sample','{"base_url":"http://127.0.0.1:28461/v1","dialect":"openai"}','v1.37d7b03250c40bba7c2daafb.a933eb45845a38cf60a2acb5ad14f247acf11d8163f787ef85729e91de24d17e22dbaf40','[{"id":"scripted","model":"scripted","context_window":32768}]','2026-12-26T11:21:55.081Z','2026-12-26T11:21:55.032Z');
INSERT INTO "providers" VALUES('pulled-models','{"base_url":"http://127.0.0.1:41995/v1","dialect":"llama.cpp","default_price":{"input":0,"output":0},"first_token_timeout_s":1800}','v1.ce1142d7626b5e6bbb886dca.f1f2b65f81176bc8d43c6373691f5e7795acac10951ea4d83e82d8f063d5d6269192bb2338227df1dd66417546402128',NULL,NULL,'2026-12-26T11:21:56.033Z');
CREATE TABLE `runs` (
	`n` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`body` text NOT NULL,
	`id` text GENERATED ALWAYS AS (json_extract(body, '$.id')) VIRTUAL,
	`token_id` text GENERATED ALWAYS AS (json_extract(body, '$.token_id')) VIRTUAL,
	`created_at` text GENERATED ALWAYS AS (json_extract(body, '$.created_at')) VIRTUAL
);
INSERT INTO "runs" VALUES(1,'{"id":"run_7cy0g6c6_hmps8hjk1d","token_id":"tok_7cy0g6c6","parent_id":null,"workspace":"/tmp/gatehouse-test-811HvP/work","scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-rep4c0knqFATpS/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"success","created_at":"2026-12-26T11:21:59.279Z"}');
INSERT INTO "runs" VALUES(3,'{"id":"run_7cy0g6c6_hch414a6a5","token_id":"tok_7cy0g6c6","parent_id":null,"workspace":"/tmp/gatehouse-test-811HvP/work","scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-x84922zv99P8Kh/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"blocked","created_at":"2026-12-26T11:22:00.117Z"}');
INSERT INTO "runs" VALUES(7,'{"id":"run_7cy0g6c6_dz64mjx1eb","token_id":"tok_7cy0g6c6","parent_id":null,"workspace":"/tmp/gatehouse-test-811HvP/work","scratch":"/tmp/gatehouse-test-811HvP/tmp/gatehouse-run-8e5g5kbxdmOZd7/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"unverified","created_at":"2026-12-26T11:22:02.338Z"}');
INSERT INTO "runs" VALUES(9,'{"id":"run_7cy0g6c6_f5mc3gwn33","token_id":"tok_7cy0g6c6","parent_id":null,"workspace":"/srv/shop","scratch":null,"sandboxed":true,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"failed","created_at":"2026-12-26T11:22:03.299Z"}');
CREATE UNIQUE INDEX `runs_id` ON `runs` (`id`);
CREATE INDEX `runs_time` ON `runs` (`created_at`);
CREATE INDEX `runs_token` ON `runs` (`token_id`,`created_at`);
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`role` text NOT NULL,
	`settings` text NOT NULL,
	`created_at` text NOT NULL,
	`revoked_at` text
);
INSERT INTO "tokens" VALUES('tok_vq1mv4wg','335359dd383e461deb9c7b3caf77e1150899391b091b276223b738477f0663ff','approver','{"policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-approver"}','2026-12-26T11:21:54.940Z',NULL);
INSERT INTO "tokens" VALUES('tok_7cy0g6c6','d72d56fb1cbcf114267a15956b92956216e1a214c4675447e0b3d3ecf8c00f8b','agent','{"policy":"careful","budget_usd":5,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-agent"}','2026-12-26T11:21:54.966Z',NULL);
INSERT INTO "tokens" VALUES('tok_64vgvgxa','26a62a58f13ca77e98ff3bc334fc4a1a61e04d269ca52b0f884e7ddb2c3c3b9e','agent','{"policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"former"}','2026-12-26T11:21:57.612Z','2026-12-26T11:21:57.928Z');
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);
CREATE TABLE `usage` (
	`scope` text NOT NULL,
	`period` text NOT NULL,
	`model` text NOT NULL,
	`calls` integer NOT NULL,
	`unpriced_calls` integer NOT NULL,
	`cost` integer NOT NULL,
	`prompt_tokens` integer NOT NULL,
	`cached_tokens` integer NOT NULL,
	`completion_tokens` integer NOT NULL,
	PRIMARY KEY(`scope`, `period`, `model`)
);
INSERT INTO "usage" VALUES('','all','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('','d2026-12-26','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('','h2026-12-26T11','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('run_7cy0g6c6_hmps8hjk1d','all','coder',3,0,4335000,4183,0,76);
INSERT INTO "usage" VALUES('tok_7cy0g6c6','all','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('tok_7cy0g6c6','d2026-12-26','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('tok_7cy0g6c6','h2026-12-26T11','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('run_7cy0g6c6_hch414a6a5','all','coder',3,0,4453000,4255,0,99);
INSERT INTO "usage" VALUES('run_7cy0g6c6_dz64mjx1eb','all','coder',2,0,3043000,2959,0,42);
CREATE INDEX `usage_period` ON `usage` (`period`,`scope`);
CREATE TABLE `channels` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`token_id` text NOT NULL,
	`base_url` text NOT NULL,
	`bot` text NOT NULL,
	`bot_id` text NOT NULL,
	`sealed_token` text NOT NULL,
	`webhook` text,
	`created_at` text NOT NULL
);
INSERT INTO "channels" VALUES('chn_qdr9b2aqn8','telegram','tok_7cy0g6c6','http://127.0.0.1:28463','stand_in_bot','7000000001','v1.3ffb0c6b624cddff3e049e12.6e25cfba90c3f6e37a8ba462732f5e0a96a06a8d1a6147db2302d4ce5939e7c46b9e59007a2ca191a9374a366817158a5c74f43fe9f879607f29c97ff592',NULL,'2026-12-26T11:22:01.676Z');
CREATE UNIQUE INDEX `channels_bot` ON `channels` (`base_url`,`bot_id`);
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`origin` text NOT NULL,
	`events` text NOT NULL,
	`token_id` text,
	`sealed_target` text NOT NULL,
	`created_at` text NOT NULL
);
INSERT INTO "webhooks" VALUES('whk_s87egqdkdv','http://127.0.0.1:28462','["run.finished"]',NULL,'v1.e60222099ada00f3c61f24aa.2f30b33296bbb93ea938588220ed2cec7b117d546144159ed60229f208a0c0926597aa2c9a91cb96bb5853ee62a0ef59d7117fa55f2781ebbfd4667fab202b3ac33df20bd61319127ae27495fc0233095f10a5eda528cfffb389890e3ba6bbad266d9e000dcde60f13a5e015c430a15816935f','2026-12-26T11:22:03.234Z');
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('d1_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('ledger',43);
INSERT INTO "sqlite_sequence" VALUES('runs',10);
INSERT INTO "sqlite_sequence" VALUES('approvals',4);
