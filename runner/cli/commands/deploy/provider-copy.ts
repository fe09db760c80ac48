import { BlockList, isIP } from "node:net";
import { HOSTED_PROVIDER_IDS } from "../../../../shared/catalog/providers.ts";
import { NewProvider, type Provider } from "../../../../shared/wire/providers.ts";
import { findKey } from "../../../embedded/discovery/keys.ts";
import { discoveryIsOff } from "../../../embedded/discovery/sources.ts";

const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|lan|internal|home\.arpa)$/;

const PRIVATE_ADDRESSES = new BlockList();
for (const range of "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 ::/127 fc00::/7 fe80::/10".split(
  " ",
)) {
  const [address = "", bits] = range.split("/");
  PRIVATE_ADDRESSES.addSubnet(address, Number(bits), familyOf(address));
}

/** Whether a URL is on this machine or its own network, where a Worker on Cloudflare cannot go. */
export function isPrivate(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|\]$|\.$/g, "");
  return isIP(host) ? PRIVATE_ADDRESSES.check(host, familyOf(host)) : PRIVATE_NAME.test(host);
}

/** A gateway never gives a key back. The environment may have it, under the name that goes with this very URL. */
export function exportedKeyFor(
  { base_url }: Pick<Provider, "base_url">,
  env: NodeJS.ProcessEnv,
): string | undefined {
  if (discoveryIsOff(env)) return undefined;
  // Workers AI would accept these, but here they are what can replace the Worker.
  const { CLOUDFLARE_API_TOKEN: _deploys, CLOUDFLARE_API_KEY: _deploysToo, ...others } = env;
  return HOSTED_PROVIDER_IDS.map((id) => NewProvider.safeParse(findKey(id, others)?.provider).data).find(
    (exported) => exported?.base_url === base_url,
  )?.api_key;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
