import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LoadClient } from "./load-client.ts";
import { findPeer, type Peer } from "./peers.ts";
import type { Servers } from "./servers.ts";

type Start = (path: string, servers: Servers, mockUrl: string) => Promise<LoadClient>;

/** Each runs with no budget and no database. Fixed ports are free, since the network is the benchmark's own. */
export const GATEWAY_PEERS: { peer: Peer; start: Start }[] = [
  {
    peer: findPeer("Portkey", "portkey/node_modules/@portkey-ai/gateway/build/start-server.js"),
    async start(path, servers, mockUrl) {
      const url = "http://127.0.0.1:8787";
      await servers.start([process.execPath, path, "--port=8787", "--headless"]).answersAt(url);
      return new LoadClient(url, {
        authorization: "Bearer for-the-mock",
        "x-portkey-provider": "openai",
        "x-portkey-custom-host": `${mockUrl}/v1`,
      });
    },
  },
  {
    peer: findPeer("LiteLLM", "litellm/bin/litellm"),
    async start(path, servers, mockUrl) {
      const [url, key, config] = [
        "http://127.0.0.1:4000",
        "sk-for-the-benchmark",
        join(tmpdir(), "litellm.yaml"),
      ];
      const litellm_params = { model: "openai/mock", api_base: `${mockUrl}/v1`, api_key: "for-the-mock" };
      const model_list = [{ model_name: "mock", litellm_params }];
      writeFileSync(config, JSON.stringify({ model_list, general_settings: { master_key: key } }));
      const env = { LITELLM_LOCAL_MODEL_COST_MAP: "True", LITELLM_MODE: "PRODUCTION", LITELLM_LOG: "ERROR" };
      await servers
        .start([path, "--config", config, "--host", "127.0.0.1", "--port", "4000"], env)
        .answersAt(`${url}/health/liveliness`);
      return new LoadClient(url, { authorization: `Bearer ${key}` });
    },
  },
];
