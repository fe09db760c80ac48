#!/usr/bin/env node
// The installed command. It runs the bundle with V8's compiled code from an earlier launch, which halves a start.
// Node's own compile cache needs Node 22, and keeps code in the shared temporary folder. It is built as
// CommonJS, since Node's loader of ES modules takes time to start.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const USAGE_EXIT_CODE = 2;

// npm only warns of a Node that is too old, and Debian 12 and Ubuntu 24.04 come with one.
if (!process.getBuiltinModule) {
  console.error(
    `gatehouse: Node ${process.versions.node} is too old. Install 22.12 or later: https://nodejs.org`,
  );
  process.exit(USAGE_EXIT_CODE);
}

const CHECKSUM_BYTES = 4;

const bundle = `${__dirname}/runner.js`;
// Beside the bundle, so whoever can change the one could change the other.
const folder = `${__dirname}/compiled`;
// V8 tells sources apart only by their length, and a process of the last build may save its code after this one is made.
const build = statSync(bundle).ctimeMs;
const cache = `${folder}/${purposeOf(process.argv.slice(2))}-${process.version}-${process.arch}-${build}`;

const cachedData = ifPossible(readCompiledCode);
const script = new Script(readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
// By the end, V8 has also compiled the functions that this command calls.
if (cachedData === undefined || script.cachedDataRejected) process.once("exit", saveCompiledCode);
script.runInThisContext()(require, pathToFileURL(bundle).href);

/** Each command has its own cache, so that none loads another's code. */
function purposeOf(words: string[]): string {
  if (words.some((word) => /^(?:-h|--help|-V|--version)$/.test(word))) return "help";
  return /^[a-z]+$/.exec(words[0] ?? "")?.[0] ?? "chat";
}

/** V8 checks only the start of what it is given, and crashes on damage further in. */
function readCompiledCode(): Buffer | undefined {
  const stored = readFileSync(cache);
  const code = stored.subarray(0, -CHECKSUM_BYTES);
  return checksumOf(code).equals(stored.subarray(-CHECKSUM_BYTES)) ? code : undefined;
}

function saveCompiledCode(exitCode: number): void {
  if (exitCode === USAGE_EXIT_CODE) return;
  const draft = `${cache}.${process.pid}`;
  ifPossible(() => {
    // Where the installation is read-only, this fails before any time is spent.
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, "");
    const code = script.createCachedData();
    writeFileSync(draft, Buffer.concat([code, checksumOf(code)]), { flush: true });
    renameSync(draft, cache);
  });
  ifPossible(() => rmSync(draft, { force: true }));
}

function checksumOf(code: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(crc32(code)).buffer);
}

/** With no cache the command is slower, and no different. */
function ifPossible<Value>(useCache: () => Value): Value | undefined {
  try {
    return useCache();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}
