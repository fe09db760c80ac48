CREATE TABLE d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
);
INSERT INTO "d1_migrations" VALUES(1,'0000_initial.sql','2026-12-26 12:51:29');
INSERT INTO "d1_migrations" VALUES(2,'0001_channels_and_webhooks.sql','2026-12-26 12:51:29');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(2,135);
CREATE TABLE `approvals` (
	`n` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`body` text NOT NULL,
	`id` text GENERATED ALWAYS AS (json_extract(body, '$.id')) VIRTUAL,
	`token_id` text GENERATED ALWAYS AS (json_extract(body, '$.token_id')) VIRTUAL,
	`run_id` text GENERATED ALWAYS AS (json_extract(body, '$.run_id')) VIRTUAL,
	`status` text GENERATED ALWAYS AS (json_extract(body, '$.status')) VIRTUAL
);
INSERT INTO "approvals" VALUES(1,'{"id":"apr_z3bje7ft_p196ktv2mv","token_id":"tok_z3bje7ft","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_b5dc900gjb","source":"model","tool":"bash","arguments":{"command":"touch granted"},"rule":"careful.2","reason":"It makes a file.","lifts":"nothing","separate_approver":false,"would_grant":["run touch granted (in /tmp/gatehouse-test-837FSt/work)"],"status":"redeemed","created_at":"2026-12-26T12:51:43.513Z","expires_at":"2026-12-27T12:51:45.538Z","decided_by":"tok_z17bw5bt","decided_by_name":"local-approver","decided_at":"2026-12-26T12:51:45.538Z","scope":"always","note":null,"automatic":false}');
INSERT INTO "approvals" VALUES(4,'{"id":"apr_z3bje7ft_189jcfbwsk","token_id":"tok_z3bje7ft","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_zwxkg4vk4a","source":"model","tool":"bash","arguments":{"command":"mkdir approved"},"rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","separate_approver":false,"would_grant":["run mkdir approved (in /tmp/gatehouse-test-837FSt/work)"],"status":"pending","created_at":"2026-12-26T12:51:47.802Z","expires_at":"2100-01-01T00:00:00.000Z","decided_by":null,"decided_by_name":null,"decided_at":null,"scope":null,"note":null,"automatic":false}');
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
INSERT INTO "capabilities" VALUES('lookup','Look an order up.',1,'{"parameters":{"type":"object","properties":{}},"effect":"read","request":{"method":"GET","url":"http://127.0.0.1:28462/lookup","headers":{"authorization":"Bearer {{secret}}"}}}','v1.8594820a53aef7930e04e565.ed5728f367bdc80a3af6eb161af028fffaa2662ee8a1245fabd8da1f5adc44444a4f852af237','ee8a61762aey');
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
INSERT INTO "ledger" VALUES(1,'{"id":"ent_admin_1","token_id":"tok_admin","seq":1,"ts":"2026-12-26T12:51:29.597Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_z17bw5bt","details":{"role":"approver","policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-approver"},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","hash":"a2fbd63cc3a6b4650f6739ca83a785ca3f27736265a8a1a77bc1d9dcc09b9398"}');
INSERT INTO "ledger" VALUES(2,'{"id":"ent_admin_2","token_id":"tok_admin","seq":2,"ts":"2026-12-26T12:51:29.636Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_z3bje7ft","details":{"role":"agent","policy":"standard","budget_usd":10,"budget_period":"daily","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-agent"},"prev_hash":"a2fbd63cc3a6b4650f6739ca83a785ca3f27736265a8a1a77bc1d9dcc09b9398","hash":"d7f2af10890731c6ef5c71b24323dc8fcbd145118325700cbac28fc511a7ba20"}');
INSERT INTO "ledger" VALUES(3,'{"id":"ent_admin_3","token_id":"tok_admin","seq":3,"ts":"2026-12-26T12:51:29.819Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.saved","target":"sample","details":{"id":"sample","base_url":"http://127.0.0.1:28461/v1","dialect":"openai","has_key":true,"synced_at":null},"prev_hash":"d7f2af10890731c6ef5c71b24323dc8fcbd145118325700cbac28fc511a7ba20","hash":"90ba0ccc807fce67049c144b0bf767d74b8c20e44e588c2a0c3b864a0de2505f"}');
INSERT INTO "ledger" VALUES(4,'{"id":"ent_admin_4","token_id":"tok_admin","seq":4,"ts":"2026-12-26T12:51:29.930Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.synced","target":"sample","details":{"models":1},"prev_hash":"90ba0ccc807fce67049c144b0bf767d74b8c20e44e588c2a0c3b864a0de2505f","hash":"4472365008bed84f6adcf6ec79f554850f3c26fa4b974b885b1a2425b7fa1d44"}');
INSERT INTO "ledger" VALUES(5,'{"id":"ent_admin_5","token_id":"tok_admin","seq":5,"ts":"2026-12-26T12:51:31.404Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"coder","details":{"id":"coder","context_window":32768,"routes":[{"provider":"sample","model":"scripted","price":{"input":1,"output":2}}]},"prev_hash":"4472365008bed84f6adcf6ec79f554850f3c26fa4b974b885b1a2425b7fa1d44","hash":"3d2253724872e67f6f4a2b356f80bc7d9b5eb1c6981aa70af9d90eeba00653e3"}');
INSERT INTO "ledger" VALUES(6,'{"id":"ent_admin_6","token_id":"tok_admin","seq":6,"ts":"2026-12-26T12:51:32.170Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"everyday","details":{"id":"everyday","alias_of":"coder"},"prev_hash":"3d2253724872e67f6f4a2b356f80bc7d9b5eb1c6981aa70af9d90eeba00653e3","hash":"3f31911200c391abcad6312c6dce70854c2f8ed9e269ca3bd7f903a0e825dbf0"}');
INSERT INTO "ledger" VALUES(7,'{"id":"ent_admin_7","token_id":"tok_admin","seq":7,"ts":"2026-12-26T12:51:32.835Z","witness":"gateway","kind":"admin","run_id":null,"change":"provider.saved","target":"pulled-models","details":{"id":"pulled-models","base_url":"http://127.0.0.1:43861/v1","dialect":"llama.cpp","default_price":{"input":0,"output":0},"first_token_timeout_s":1800,"has_key":true,"synced_at":null},"prev_hash":"3f31911200c391abcad6312c6dce70854c2f8ed9e269ca3bd7f903a0e825dbf0","hash":"9298cf4f9da6491eafd7d163ce73b7e0c5b8d6c9fd21b4217ec92495c6d72d4e"}');
INSERT INTO "ledger" VALUES(8,'{"id":"ent_admin_8","token_id":"tok_admin","seq":8,"ts":"2026-12-26T12:51:32.882Z","witness":"gateway","kind":"admin","run_id":null,"change":"model.saved","target":"pulled","details":{"id":"pulled","context_window":32768,"routes":[{"provider":"pulled-models","model":"pulled","price":{"input":0,"output":0}}]},"prev_hash":"9298cf4f9da6491eafd7d163ce73b7e0c5b8d6c9fd21b4217ec92495c6d72d4e","hash":"620e70c12fdae1b3e7d68b4126805f4306971526a9f57c1719a7f39b9ec22ddb"}');
INSERT INTO "ledger" VALUES(9,'{"id":"ent_admin_9","token_id":"tok_admin","seq":9,"ts":"2026-12-26T12:51:33.692Z","witness":"gateway","kind":"admin","run_id":null,"change":"capability.saved","target":"lookup","details":{"name":"lookup","description":"Look an order up.","effect":"read","runs_in":"worker","origin":"http://127.0.0.1:28462","enabled":true,"built_in":false,"definition_hash":"193a3983eea5ee5c74dc104c0520faa88d6902649f2004e084356c8c6e421b00"},"prev_hash":"620e70c12fdae1b3e7d68b4126805f4306971526a9f57c1719a7f39b9ec22ddb","hash":"6052c303a944cbf246aac735ea56e99a5ea2a74d5697ad7aae51e8a6f0abe95e"}');
INSERT INTO "ledger" VALUES(10,'{"id":"ent_admin_10","token_id":"tok_admin","seq":10,"ts":"2026-12-26T12:51:34.977Z","witness":"gateway","kind":"admin","run_id":null,"change":"policy.saved","target":"careful","details":{"id":"careful","description":"","extends":"standard","rules":[{"capability":"bash","argv":["sh","check.sh"],"verdict":"allow","reason":"It is the check.","examples":[],"not_examples":[]},{"capability":"bash","argv":["touch"],"verdict":"ask","reason":"It makes a file.","examples":[],"not_examples":[]},{"capability":"bash","argv":["mkdir"],"verdict":"ask","reason":"It makes a folder.","examples":[],"not_examples":[]},{"capability":"lookup","verdict":"allow","reason":"It only reads.","examples":[],"not_examples":[]}],"version":1,"built_in":false},"prev_hash":"6052c303a944cbf246aac735ea56e99a5ea2a74d5697ad7aae51e8a6f0abe95e","hash":"8312402dbaddd603670ab5469ec9fa1c935d3875e6e5cfdb6e7d524a11270cd5"}');
INSERT INTO "ledger" VALUES(11,'{"id":"ent_admin_11","token_id":"tok_admin","seq":11,"ts":"2026-12-26T12:51:36.324Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.updated","target":"tok_z3bje7ft","details":{"policy":"careful","budget_usd":5,"budget_period":"total"},"prev_hash":"8312402dbaddd603670ab5469ec9fa1c935d3875e6e5cfdb6e7d524a11270cd5","hash":"0841b36c287908e93e960eb13ac921ae8d1bce15c35e7664751eed361ae6fef7"}');
INSERT INTO "ledger" VALUES(12,'{"id":"ent_admin_12","token_id":"tok_admin","seq":12,"ts":"2026-12-26T12:51:37.147Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.created","target":"tok_54ewvkx6","details":{"role":"agent","policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"former"},"prev_hash":"0841b36c287908e93e960eb13ac921ae8d1bce15c35e7664751eed361ae6fef7","hash":"068c034f186131d94b4bd2e7fa8e14053f09ff5320dba4961bc762c6c349d7d4"}');
INSERT INTO "ledger" VALUES(13,'{"id":"ent_admin_13","token_id":"tok_admin","seq":13,"ts":"2026-12-26T12:51:37.832Z","witness":"gateway","kind":"admin","run_id":null,"change":"token.revoked","target":"tok_54ewvkx6","details":{},"prev_hash":"068c034f186131d94b4bd2e7fa8e14053f09ff5320dba4961bc762c6c349d7d4","hash":"b07e76c872a675ada4e55b08525df60245a3bec493742914484ebdcd0c50fd85"}');
INSERT INTO "ledger" VALUES(14,'{"id":"ent_z3bje7ft_1","token_id":"tok_z3bje7ft","seq":1,"ts":"2026-12-26T12:51:40.979Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_ca0m9m1p7b","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-jt593fnsMKReHs/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"]},"prev_hash":"0000000000000000000000000000000000000000000000000000000000000000","hash":"66c7c230d8989dd8f74c45a2cb2478b9fb8fc2250480da31f168f7e8d6398cb6"}');
INSERT INTO "ledger" VALUES(15,'{"id":"ent_z3bje7ft_2","token_id":"tok_z3bje7ft","seq":2,"ts":"2026-12-26T12:51:41.189Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_n5qf2syv7x","run_id":"run_z3bje7ft_ca0m9m1p7b","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1330,"cached_tokens":0,"completion_tokens":38,"cost_usd":0.001406,"estimated":false,"first_token_ms":91,"duration_ms":106,"error":null,"prev_hash":"66c7c230d8989dd8f74c45a2cb2478b9fb8fc2250480da31f168f7e8d6398cb6","hash":"f3f783fe1e918319a02c591f36762dd53fed6c8ab66de4a4c555c640b3cb6324"}');
INSERT INTO "ledger" VALUES(16,'{"id":"ent_z3bje7ft_3","token_id":"tok_z3bje7ft","seq":3,"ts":"2026-12-26T12:51:41.199Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_ca0m9m1p7b","request_id":"req_z3bje7ft_n5qf2syv7x","action_id":"act_z3bje7ft_b3re5rm26z","source":"model","tool":"write_file","verdict":"allow","capability":"write_file","rule":"workspace.write","reason":"It writes in the workspace.","lifts":"nothing","arguments":{"path":"greeting.txt","content":"Hello\n"},"arguments_hash":"1d12b9f2ce3cd6821111959cafb7dc73723024283cfb31b94cbe597397a371b2","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"f3f783fe1e918319a02c591f36762dd53fed6c8ab66de4a4c555c640b3cb6324","hash":"db3656362d85d292e03ab26bb81358f934296e52b83c1356ff147b5bdf0bbc3f"}');
INSERT INTO "ledger" VALUES(17,'{"id":"ent_z3bje7ft_4","token_id":"tok_z3bje7ft","seq":4,"ts":"2026-12-26T12:51:41.392Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_abyqfd34k4","run_id":"run_z3bje7ft_ca0m9m1p7b","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1398,"cached_tokens":0,"completion_tokens":33,"cost_usd":0.001464,"estimated":false,"first_token_ms":12,"duration_ms":28,"error":null,"prev_hash":"db3656362d85d292e03ab26bb81358f934296e52b83c1356ff147b5bdf0bbc3f","hash":"7a724d809e4ef07040b9d86c652712398ee99fbb60c1ca50684662bb59d3b5bb"}');
INSERT INTO "ledger" VALUES(18,'{"id":"ent_z3bje7ft_5","token_id":"tok_z3bje7ft","seq":5,"ts":"2026-12-26T12:51:41.392Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_ca0m9m1p7b","request_id":"req_z3bje7ft_abyqfd34k4","action_id":"act_z3bje7ft_gzhw0hq9te","source":"model","tool":"remember","verdict":"allow","capability":"remember","rule":"internal","reason":"It touches nothing outside the run.","lifts":"nothing","arguments":{"fact":"Greetings are short."},"arguments_hash":"39aad4bc27d4f39f58d3e9349cd4e8bb3b64d3df5161d72c7f0af214b1022bba","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"7a724d809e4ef07040b9d86c652712398ee99fbb60c1ca50684662bb59d3b5bb","hash":"98a749fa0a525c255324c8e5127e36b09490e7d342063526fe0e073b7c644ad3"}');
INSERT INTO "ledger" VALUES(19,'{"id":"ent_z3bje7ft_6","token_id":"tok_z3bje7ft","seq":6,"ts":"2026-12-26T12:51:41.435Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_8crxd8kyes","run_id":"run_z3bje7ft_ca0m9m1p7b","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1455,"cached_tokens":0,"completion_tokens":5,"cost_usd":0.001465,"estimated":false,"first_token_ms":9,"duration_ms":19,"error":null,"prev_hash":"98a749fa0a525c255324c8e5127e36b09490e7d342063526fe0e073b7c644ad3","hash":"5a1c985b09614ab109814be180fff8ed881d2112381cc906495a13f0faa653e8"}');
INSERT INTO "ledger" VALUES(20,'{"id":"ent_z3bje7ft_7","token_id":"tok_z3bje7ft","seq":7,"ts":"2026-12-26T12:51:41.639Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_ca0m9m1p7b","request_id":null,"action_id":"act_z3bje7ft_f5ngx3vqbd","source":"verifier","tool":"bash","verdict":"allow","capability":"bash","rule":"careful.1","reason":"It is the check.","lifts":"nothing","arguments":{"command":"sh check.sh","timeout_s":1800},"arguments_hash":"6dfc9a418a0d6758c5345fd1d983a91d8337f4fbf6cb264e6b757d60d02ba096","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"5a1c985b09614ab109814be180fff8ed881d2112381cc906495a13f0faa653e8","hash":"9caa8d314d9a47d438637ec25c879f87b871e373dd811686bb9ad875ca82ee65"}');
INSERT INTO "ledger" VALUES(21,'{"id":"ent_z3bje7ft_8","token_id":"tok_z3bje7ft","seq":8,"ts":"2026-12-26T12:51:41.883Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_ca0m9m1p7b","status":"ended","results":[{"action_id":"act_z3bje7ft_b3re5rm26z","ok":true},{"action_id":"act_z3bje7ft_gzhw0hq9te","ok":true},{"action_id":"act_z3bje7ft_f5ngx3vqbd","ok":true,"exit_code":0}],"outcome":"success","reason":"Nothing broke: the check passed.","prev_hash":"9caa8d314d9a47d438637ec25c879f87b871e373dd811686bb9ad875ca82ee65","hash":"e8cae478279811d75c43aa9b5e56148adf28827695c30bcf0e47348a649d56e0"}');
INSERT INTO "ledger" VALUES(22,'{"id":"ent_z3bje7ft_9","token_id":"tok_z3bje7ft","seq":9,"ts":"2026-12-26T12:51:43.265Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_24hwg9vgkt","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-yyxxgp4c4HYLbf/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","lookup"]},"prev_hash":"e8cae478279811d75c43aa9b5e56148adf28827695c30bcf0e47348a649d56e0","hash":"dd74c1c1cad02bac463b5f702f1909a93b5bd8841c7f3a93d39280007fc4ddf9"}');
INSERT INTO "ledger" VALUES(23,'{"id":"ent_z3bje7ft_10","token_id":"tok_z3bje7ft","seq":10,"ts":"2026-12-26T12:51:43.404Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_1wqw0c6gvw","run_id":"run_z3bje7ft_24hwg9vgkt","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1355,"cached_tokens":0,"completion_tokens":37,"cost_usd":0.001429,"estimated":false,"first_token_ms":9,"duration_ms":12,"error":null,"prev_hash":"dd74c1c1cad02bac463b5f702f1909a93b5bd8841c7f3a93d39280007fc4ddf9","hash":"0628d51cc9267d69fc502b24d4ca11472066c17b9358058843e336ff37d5f0a4"}');
INSERT INTO "ledger" VALUES(24,'{"id":"ent_z3bje7ft_11","token_id":"tok_z3bje7ft","seq":11,"ts":"2026-12-26T12:51:43.405Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_24hwg9vgkt","request_id":"req_z3bje7ft_1wqw0c6gvw","action_id":"act_z3bje7ft_w0ychccdd9","source":"model","tool":"write_file","verdict":"allow","capability":"write_file","rule":"workspace.write","reason":"It writes in the workspace.","lifts":"nothing","arguments":{"path":"tidy.txt","content":"Tidied\n"},"arguments_hash":"6e9a4f7a09e4d636e7139bfbc84fa9322583e539e9a3791640456a620085452c","policy":"careful","policy_version":1,"state":"released","approval_id":null,"prev_hash":"0628d51cc9267d69fc502b24d4ca11472066c17b9358058843e336ff37d5f0a4","hash":"2b8460b951c60a6a4e3bd24757ec9c72b043e601c58187268dcc194d87ed66fb"}');
INSERT INTO "ledger" VALUES(25,'{"id":"ent_z3bje7ft_12","token_id":"tok_z3bje7ft","seq":12,"ts":"2026-12-26T12:51:43.513Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_m9ghxrjqtn","run_id":"run_z3bje7ft_24hwg9vgkt","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1422,"cached_tokens":0,"completion_tokens":31,"cost_usd":0.001484,"estimated":false,"first_token_ms":12,"duration_ms":21,"error":null,"prev_hash":"2b8460b951c60a6a4e3bd24757ec9c72b043e601c58187268dcc194d87ed66fb","hash":"37e285f694599e7faad291e8d1d1fd0fd1806683a191d101969f3c4d4d48553b"}');
INSERT INTO "ledger" VALUES(26,'{"id":"ent_z3bje7ft_13","token_id":"tok_z3bje7ft","seq":13,"ts":"2026-12-26T12:51:43.513Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_24hwg9vgkt","request_id":"req_z3bje7ft_m9ghxrjqtn","action_id":"act_z3bje7ft_b5dc900gjb","source":"model","tool":"bash","verdict":"ask","capability":"bash","rule":"careful.2","reason":"It makes a file.","lifts":"nothing","arguments":{"command":"touch granted"},"arguments_hash":"12c7543bddc1618357b00a0407dcd75d0c8a542e9d54c5e624e45ea807e3dd2b","policy":"careful","policy_version":1,"state":"pending","approval_id":"apr_z3bje7ft_p196ktv2mv","prev_hash":"37e285f694599e7faad291e8d1d1fd0fd1806683a191d101969f3c4d4d48553b","hash":"1c861584a65b3ba94b927b50f6fadf326124b9c6c0336494d852957d28376133"}');
INSERT INTO "ledger" VALUES(27,'{"id":"ent_z3bje7ft_14","token_id":"tok_z3bje7ft","seq":14,"ts":"2026-12-26T12:51:43.854Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_24hwg9vgkt","status":"ended","results":[{"action_id":"act_z3bje7ft_w0ychccdd9","ok":true}],"outcome":"blocked","reason":"A call to bash waits for an approver. It makes a file.","prev_hash":"1c861584a65b3ba94b927b50f6fadf326124b9c6c0336494d852957d28376133","hash":"4956593459c5f7591f64313a7edf7a31731f5177af5ee138c3f77bc1e0fee6f3"}');
INSERT INTO "ledger" VALUES(28,'{"id":"ent_z3bje7ft_15","token_id":"tok_z3bje7ft","seq":15,"ts":"2026-12-26T12:51:45.538Z","witness":"gateway","kind":"approval","approval_id":"apr_z3bje7ft_p196ktv2mv","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_b5dc900gjb","status":"approved","decided_by":"tok_z17bw5bt","decided_by_name":"local-approver","scope":"always","note":null,"automatic":false,"prev_hash":"4956593459c5f7591f64313a7edf7a31731f5177af5ee138c3f77bc1e0fee6f3","hash":"9938f241092016e88f9705842ca82f2318ae51873143606622fbf4104628ddbb"}');
INSERT INTO "ledger" VALUES(29,'{"id":"ent_z3bje7ft_16","token_id":"tok_z3bje7ft","seq":16,"ts":"2026-12-26T12:51:47.528Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_24hwg9vgkt","status":"updated","settings":{"sandboxed":false,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-zv2qh8zhFq13KU/gatehouse-scratch"},"prev_hash":"9938f241092016e88f9705842ca82f2318ae51873143606622fbf4104628ddbb","hash":"a4caf9eb7c07d14e896ecc48716ffc243fec497c2d2ef2fc54a2f8fcde566f6d"}');
INSERT INTO "ledger" VALUES(30,'{"id":"ent_z3bje7ft_17","token_id":"tok_z3bje7ft","seq":17,"ts":"2026-12-26T12:51:47.588Z","witness":"gateway","kind":"approval","approval_id":"apr_z3bje7ft_p196ktv2mv","run_id":"run_z3bje7ft_24hwg9vgkt","action_id":"act_z3bje7ft_b5dc900gjb","status":"redeemed","decided_by":"tok_z17bw5bt","decided_by_name":"local-approver","scope":"always","note":null,"automatic":false,"prev_hash":"a4caf9eb7c07d14e896ecc48716ffc243fec497c2d2ef2fc54a2f8fcde566f6d","hash":"ee0a694f09e373d21dfc1ac739c99ff180c53f8ff316615007af03070a28332c"}');
INSERT INTO "ledger" VALUES(31,'{"id":"ent_z3bje7ft_18","token_id":"tok_z3bje7ft","seq":18,"ts":"2026-12-26T12:51:47.801Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_z203sf0jx2","run_id":"run_z3bje7ft_24hwg9vgkt","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1478,"cached_tokens":0,"completion_tokens":31,"cost_usd":0.00154,"estimated":false,"first_token_ms":3,"duration_ms":17,"error":null,"prev_hash":"ee0a694f09e373d21dfc1ac739c99ff180c53f8ff316615007af03070a28332c","hash":"98ef9e99e941e24a75cacaa1da332a38037664aff66d2b31cdc4ba15b71297a9"}');
INSERT INTO "ledger" VALUES(32,'{"id":"ent_z3bje7ft_19","token_id":"tok_z3bje7ft","seq":19,"ts":"2026-12-26T12:51:47.802Z","witness":"gateway","kind":"action","run_id":"run_z3bje7ft_24hwg9vgkt","request_id":"req_z3bje7ft_z203sf0jx2","action_id":"act_z3bje7ft_zwxkg4vk4a","source":"model","tool":"bash","verdict":"ask","capability":"bash","rule":"careful.3","reason":"It makes a folder.","lifts":"nothing","arguments":{"command":"mkdir approved"},"arguments_hash":"3fbf0c56f2247bc4bf0973b5cf9353bcbffd89981bc453de8b87adcd586b7f19","policy":"careful","policy_version":1,"state":"pending","approval_id":"apr_z3bje7ft_189jcfbwsk","prev_hash":"98ef9e99e941e24a75cacaa1da332a38037664aff66d2b31cdc4ba15b71297a9","hash":"754deb4d0c55f8b595e604815a56e234e0dfa42c79bdd594a73ff8dc8ac4d343"}');
INSERT INTO "ledger" VALUES(33,'{"id":"ent_z3bje7ft_20","token_id":"tok_z3bje7ft","seq":20,"ts":"2026-12-26T12:51:48.093Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_24hwg9vgkt","status":"ended","results":[{"action_id":"act_z3bje7ft_b5dc900gjb","ok":true,"exit_code":0}],"outcome":"blocked","reason":"A call to bash waits for an approver. It makes a folder.","prev_hash":"754deb4d0c55f8b595e604815a56e234e0dfa42c79bdd594a73ff8dc8ac4d343","hash":"a9c9f1f513d7d11b4521c747094f975b5b8a6c1db291e0a6e5072934be307133"}');
INSERT INTO "ledger" VALUES(34,'{"id":"ent_admin_14","token_id":"tok_admin","seq":14,"ts":"2026-12-26T12:51:49.556Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.saved","target":"chn_1ear8agh80","details":{"id":"chn_1ear8agh80","kind":"telegram","mode":"polling","token_id":"tok_z3bje7ft","bot":"stand_in_bot","base_url":"http://127.0.0.1:28463","created_at":"2026-12-26T12:51:49.537Z"},"prev_hash":"b07e76c872a675ada4e55b08525df60245a3bec493742914484ebdcd0c50fd85","hash":"d6088133995b87fdefe709d412096d7a2de2771b272ca83cd1d9683306e93499"}');
INSERT INTO "ledger" VALUES(35,'{"id":"ent_admin_15","token_id":"tok_admin","seq":15,"ts":"2026-12-26T12:51:50.679Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.pairing_opened","target":"chn_1ear8agh80","details":{"role":"member","approver_id":null},"prev_hash":"d6088133995b87fdefe709d412096d7a2de2771b272ca83cd1d9683306e93499","hash":"9a6226c7fb7c3c10a5e355267abafa7da9b0919f06156770cf2ae6f0dc7f38ba"}');
INSERT INTO "ledger" VALUES(36,'{"id":"ent_admin_16","token_id":"tok_admin","seq":16,"ts":"2026-12-26T12:51:50.772Z","witness":"gateway","kind":"admin","run_id":null,"change":"channel.paired","target":"chn_1ear8agh80","details":{"chat_id":"1001","name":"Member","role":"member","approver_id":null,"paired_by":"tok_admin","paired_at":"2026-12-26T12:51:50.751Z"},"prev_hash":"9a6226c7fb7c3c10a5e355267abafa7da9b0919f06156770cf2ae6f0dc7f38ba","hash":"e29e241fe1bbeacd1c6602fd531637b950dcba82984a3f371b6db2ce19ce8afa"}');
INSERT INTO "ledger" VALUES(37,'{"id":"ent_z3bje7ft_21","token_id":"tok_z3bje7ft","seq":21,"ts":"2026-12-26T12:51:52.784Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_zna1nr7n09","status":"opened","settings":{"workspace":"/tmp/gatehouse-test-837FSt/work","sandboxed":false,"scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-fbez8392zYVz35/gatehouse-scratch","read_only":false,"tools":["bash","read_file","write_file","edit_file","search","browser","delegate","fetch","todo","ask_user","remember","reply","lookup"]},"prev_hash":"a9c9f1f513d7d11b4521c747094f975b5b8a6c1db291e0a6e5072934be307133","hash":"baec5267bf1f040cfd8d876d98625d149f9a9c3e2b15b779a8d331b319d335a3"}');
INSERT INTO "ledger" VALUES(38,'{"id":"ent_z3bje7ft_22","token_id":"tok_z3bje7ft","seq":22,"ts":"2026-12-26T12:51:52.916Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_hk8m9fw4vc","run_id":"run_z3bje7ft_zna1nr7n09","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1457,"cached_tokens":0,"completion_tokens":9,"cost_usd":0.001475,"estimated":false,"first_token_ms":7,"duration_ms":17,"error":null,"prev_hash":"baec5267bf1f040cfd8d876d98625d149f9a9c3e2b15b779a8d331b319d335a3","hash":"026e72390ec46467665fb698faf5e7f83432571b39952c6433fb23988b6e6d5e"}');
INSERT INTO "ledger" VALUES(39,'{"id":"ent_z3bje7ft_23","token_id":"tok_z3bje7ft","seq":23,"ts":"2026-12-26T12:51:52.992Z","witness":"gateway","kind":"model_call","request_id":"req_z3bje7ft_tjj95j9ngy","run_id":"run_z3bje7ft_zna1nr7n09","model":"coder","provider":"sample","provider_model":"scripted","price":{"input":1,"output":2},"status":"ok","prompt_tokens":1502,"cached_tokens":0,"completion_tokens":33,"cost_usd":0.001568,"estimated":false,"first_token_ms":20,"duration_ms":24,"error":null,"prev_hash":"026e72390ec46467665fb698faf5e7f83432571b39952c6433fb23988b6e6d5e","hash":"712142b43d932dd02f17393338f7cf47a4857451d23c7d2c8c2267749e8913e1"}');
INSERT INTO "ledger" VALUES(40,'{"id":"ent_z3bje7ft_24","token_id":"tok_z3bje7ft","seq":24,"ts":"2026-12-26T12:51:53.139Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_zna1nr7n09","status":"ended","results":[],"outcome":"unverified","reason":"No check was wanted.","prev_hash":"712142b43d932dd02f17393338f7cf47a4857451d23c7d2c8c2267749e8913e1","hash":"ea9fbdbb33f1f79c1ebdcf6acc6efabd7c1c9014ca712b4f6f76bea8d34e0fbb"}');
INSERT INTO "ledger" VALUES(41,'{"id":"ent_admin_17","token_id":"tok_admin","seq":17,"ts":"2026-12-26T12:51:55.614Z","witness":"gateway","kind":"admin","run_id":null,"change":"webhook.created","target":"whk_s21q835rt4","details":{"id":"whk_s21q835rt4","origin":"http://127.0.0.1:28462","events":["run.finished"],"token_id":null,"created_at":"2026-12-26T12:51:55.605Z"},"prev_hash":"e29e241fe1bbeacd1c6602fd531637b950dcba82984a3f371b6db2ce19ce8afa","hash":"30b7651f529c8d9f7c5c589f7fa95f3e5d5b737c4a376d0b9d973384a7397411"}');
INSERT INTO "ledger" VALUES(42,'{"id":"ent_z3bje7ft_25","token_id":"tok_z3bje7ft","seq":25,"ts":"2026-12-26T12:51:55.863Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_a297z5kb2c","status":"opened","settings":{"workspace":"/srv/shop","sandboxed":true},"prev_hash":"ea9fbdbb33f1f79c1ebdcf6acc6efabd7c1c9014ca712b4f6f76bea8d34e0fbb","hash":"08b3f52c77b9397bbfafecbd0cf403a5b4bb2dff8137482de7462509b3c48085"}');
INSERT INTO "ledger" VALUES(43,'{"id":"ent_z3bje7ft_26","token_id":"tok_z3bje7ft","seq":26,"ts":"2026-12-26T12:51:55.910Z","witness":"runner","kind":"run","run_id":"run_z3bje7ft_a297z5kb2c","status":"ended","outcome":"failed","prev_hash":"08b3f52c77b9397bbfafecbd0cf403a5b4bb2dff8137482de7462509b3c48085","hash":"64ff3282a4307fc926c56e8a417809c6b27d3a3e10a12e8c9d30a027e96a1c44"}');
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
INSERT INTO "ledger_hours" VALUES('2026-12-26T12',1,43);
CREATE INDEX `ledger_hours_last` ON `ledger_hours` (`last_n`);
CREATE TABLE `models` (
	`id` text PRIMARY KEY NOT NULL,
	`definition` text NOT NULL,
	`created_at` text NOT NULL
);
INSERT INTO "models" VALUES('coder','{"id":"coder","context_window":32768,"routes":[{"provider":"sample","model":"scripted","price":{"input":1,"output":2}}]}','2026-12-26T12:51:31.396Z');
INSERT INTO "models" VALUES('everyday','{"id":"everyday","alias_of":"coder"}','2026-12-26T12:51:32.160Z');
INSERT INTO "models" VALUES('pulled','{"id":"pulled","context_window":32768,"routes":[{"provider":"pulled-models","model":"pulled","price":{"input":0,"output":0}}]}','2026-12-26T12:51:32.876Z');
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
INSERT INTO "providers" VALUES('sample','{"base_url":"http://127.0.0.1:28461/v1","dialect":"openai"}','v1.70972aa549352b1077a81767.d4ed9abc76ab34a85c1bdccb445e63d5de8dc92c47af767f6e8cebd623919bd443c22266','[{"id":"scripted","model":"scripted","context_window":32768}]','2026-12-26T12:51:29.921Z','2026-12-26T12:51:29.814Z');
INSERT INTO "providers" VALUES('pulled-models','{"base_url":"http://127.0.0.1:43861/v1","dialect":"llama.cpp","default_price":{"input":0,"output":0},"first_token_timeout_s":1800}','v1.799085799078b160241aee80.feb721facee320b799f21ba80eaf672128d0c8e9f198906fe94a0506564873daa1a72a45f65eb49e2d5fac7b9aeac231',NULL,NULL,'2026-12-26T12:51:32.832Z');
CREATE TABLE `runs` (
	`n` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`body` text NOT NULL,
	`id` text GENERATED ALWAYS AS (json_extract(body, '$.id')) VIRTUAL,
	`token_id` text GENERATED ALWAYS AS (json_extract(body, '$.token_id')) VIRTUAL,
	`created_at` text GENERATED ALWAYS AS (json_extract(body, '$.created_at')) VIRTUAL
);
INSERT INTO "runs" VALUES(1,'{"id":"run_z3bje7ft_ca0m9m1p7b","token_id":"tok_z3bje7ft","parent_id":null,"workspace":"/tmp/gatehouse-test-837FSt/work","scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-jt593fnsMKReHs/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"success","created_at":"2026-12-26T12:51:40.979Z"}');
INSERT INTO "runs" VALUES(3,'{"id":"run_z3bje7ft_24hwg9vgkt","token_id":"tok_z3bje7ft","parent_id":null,"workspace":"/tmp/gatehouse-test-837FSt/work","scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-zv2qh8zhFq13KU/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"blocked","created_at":"2026-12-26T12:51:43.265Z"}');
INSERT INTO "runs" VALUES(7,'{"id":"run_z3bje7ft_zna1nr7n09","token_id":"tok_z3bje7ft","parent_id":null,"workspace":"/tmp/gatehouse-test-837FSt/work","scratch":"/tmp/gatehouse-test-837FSt/tmp/gatehouse-run-fbez8392zYVz35/gatehouse-scratch","sandboxed":false,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"unverified","created_at":"2026-12-26T12:51:52.784Z"}');
INSERT INTO "runs" VALUES(9,'{"id":"run_z3bje7ft_a297z5kb2c","token_id":"tok_z3bje7ft","parent_id":null,"workspace":"/srv/shop","scratch":null,"sandboxed":true,"read_only":false,"protected_paths":[],"max_cost_usd":null,"outcome":"failed","created_at":"2026-12-26T12:51:55.863Z"}');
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
INSERT INTO "tokens" VALUES('tok_z17bw5bt','aeec0c5da9830d34b3e29bcbc101635a2302803b5a420ffbcbfc6cad6b1d75f1','approver','{"policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-approver"}','2026-12-26T12:51:29.587Z',NULL);
INSERT INTO "tokens" VALUES('tok_z3bje7ft','9739e1896059ee65bbd39780ad29e0cb3e57f5ab521801bf422154a70b52eba9','agent','{"policy":"careful","budget_usd":5,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"local-agent"}','2026-12-26T12:51:29.627Z',NULL);
INSERT INTO "tokens" VALUES('tok_54ewvkx6','336a53c2d1f34cd7dfbace71d6ca9a625f4ffa031ad3a52b587016d03af3abf7','agent','{"policy":"standard","budget_usd":null,"budget_period":"total","models":null,"rpm":null,"expires_at":null,"workspace":null,"approval_wait_s":240,"sandbox":null,"owner":null,"store_content":false,"name":"former"}','2026-12-26T12:51:37.139Z','2026-12-26T12:51:37.827Z');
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
INSERT INTO "usage" VALUES('','h2026-12-26T12','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('run_z3bje7ft_ca0m9m1p7b','all','coder',3,0,4335000,4183,0,76);
INSERT INTO "usage" VALUES('tok_z3bje7ft','all','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('tok_z3bje7ft','d2026-12-26','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('tok_z3bje7ft','h2026-12-26T12','coder',8,0,11831000,11397,0,217);
INSERT INTO "usage" VALUES('run_z3bje7ft_24hwg9vgkt','all','coder',3,0,4453000,4255,0,99);
INSERT INTO "usage" VALUES('run_z3bje7ft_zna1nr7n09','all','coder',2,0,3043000,2959,0,42);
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
INSERT INTO "channels" VALUES('chn_1ear8agh80','telegram','tok_z3bje7ft','http://127.0.0.1:28463','stand_in_bot','7000000001','v1.791fd7bf221ddc3de24ea7d9.2410717279c744f28074cc43e74b718d49ab2e39dd3565b719f16227d1fa4a7611336e724da331c1a4536ece8740f283878f5264376dd4b312652f2a1078',NULL,'2026-12-26T12:51:49.537Z');
CREATE UNIQUE INDEX `channels_bot` ON `channels` (`base_url`,`bot_id`);
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`origin` text NOT NULL,
	`events` text NOT NULL,
	`token_id` text,
	`sealed_target` text NOT NULL,
	`created_at` text NOT NULL
);
INSERT INTO "webhooks" VALUES('whk_s21q835rt4','http://127.0.0.1:28462','["run.finished"]',NULL,'v1.92aea2dc6a607030ec6cf16a.3799f9e282006a3714eddbd703055f0561e27b5a33da3509cbad25888d086fa6c45aa462c19de2dbc0bf64490fe3a7f0d76b9e6b0e7d86c2b2d4f592065f447691504beab47b3ab180790a4b064300d1ce3b529a250520e2012e7528e8b88578677a9520c0ed50a08b85a4a73731dc98d2b281','2026-12-26T12:51:55.605Z');
DELETE FROM sqlite_sequence;
INSERT INTO "sqlite_sequence" VALUES('d1_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('ledger',43);
INSERT INTO "sqlite_sequence" VALUES('runs',10);
INSERT INTO "sqlite_sequence" VALUES('approvals',4);
