import * as z from "zod";
import { readTextUpTo } from "../../../shared/body-start.ts";
import { tryParseJson } from "../../../shared/json.ts";
import { UsageError, whyUnreachable } from "../../config/errors.ts";
import { chooseFiles, type HubName } from "./choose-files.ts";

const RepoInfo = z.object({
  sha: z.string().regex(/^\w+$/),
  siblings: z.array(
    z.object({
      rfilename: z.string(),
      size: z.int().nullish(),
      lfs: z.object({ sha256: z.string().regex(/^[0-9a-f]{64}$/) }).nullish(),
    }),
  ),
});

/** One file at one commit. A mirror may publish neither its size nor its hash. */
export interface HubFile {
  repo: string;
  commit: string;
  path: string;
  size?: number;
  sha256?: string;
}

const MOST_LISTING_BYTES = 32_000_000;

export async function findOnHub(name: HubName): Promise<[HubFile, ...HubFile[]]> {
  const { repo } = name;
  const response = await askHub(repo, `/api/models/${repo}?blobs=true`);
  const { text } = await readTextUpTo(response, MOST_LISTING_BYTES).catch(blameNetwork);
  const info = RepoInfo.safeParse(tryParseJson(text));
  if (!info.success)
    throw new UsageError(`${hubUrl()} did not answer as Hugging Face does. Check HF_ENDPOINT.`);
  const { sha: commit, siblings } = info.data;
  const paths = siblings.map(({ rfilename }) => rfilename);
  const describe = (path: string): HubFile => {
    const { size, lfs } = siblings[paths.indexOf(path)] ?? {};
    return { repo, commit, path, size: size ?? undefined, sha256: lfs?.sha256 };
  };
  const [first, ...otherParts] = chooseFiles(name, paths);
  return [describe(first), ...otherParts.map(describe)];
}

/** The file from byte `start` on if the status is 206, and otherwise all of it. */
export function openHubFile({ repo, commit, path }: HubFile, start: number): Promise<Response> {
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  return askHub(repo, `/${repo}/resolve/${commit}/${encoded}`, {
    "accept-encoding": "identity",
    ...(start > 0 && { range: `bytes=${start}-` }),
  });
}

/** Files redirect to another host, and `fetch` does not take the token along. */
async function askHub(repo: string, path: string, headers: Record<string, string> = {}): Promise<Response> {
  const token = process.env.HF_TOKEN?.trim();
  if (token && !/^[!-~]+$/.test(token))
    throw new UsageError("HF_TOKEN is not a token. Copy it again, or unset it.");
  const response = await fetch(hubUrl() + path, {
    headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
  }).catch(blameNetwork);
  if (response.ok) return response;
  await response.body?.cancel();
  throw new UsageError(explainRefusal(repo, response));
}

function blameNetwork(error: unknown): never {
  throw new UsageError(
    `Cannot reach ${hubUrl()} (${whyUnreachable(error)}). Check the network and HF_ENDPOINT, or pull from a file.`,
  );
}

function explainRefusal(repo: string, { status, headers }: Response): string {
  if (headers.get("x-error-code") === "GatedRepo") {
    return `${repo} is gated. Accept its terms at ${hubUrl()}/${repo}, and set HF_TOKEN to a token of that account.`;
  }
  // The hub answers 401 for a repository that does not exist, so as not to reveal private ones.
  if (status === 401 || status === 404) {
    return `${repo} was not found at ${hubUrl()}. Check the name; a private repository needs a valid HF_TOKEN.`;
  }
  const next = status === 403 ? "Check HF_TOKEN and HF_ENDPOINT." : "Try again later.";
  return `${hubUrl()} refused ${repo} (HTTP ${status}). ${next}`;
}

function hubUrl(): string {
  return process.env.HF_ENDPOINT?.trim().replace(/\/+$/, "") || "https://huggingface.co";
}
