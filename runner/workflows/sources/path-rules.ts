import { posix } from "node:path";
import { byWord, extensionOf, languageByName } from "./languages.ts";

const FOLDERS = byWord({
  vendored: "vendor vendored _vendor vendors third_party third-party thirdparty 3rdparty site-packages pods",
  generated: "generated __generated__ dist",
  fixtures: "fixtures __fixtures__ testdata test-data test_data __snapshots__ __mocks__ mocks",
  tests: "test tests __tests__ __tests_dts__ e2e testsuite fuzz benches benchmarks",
  examples: "examples example _examples samples demos playground",
  docs: "docs doc documentation docs_src",
});

/** Such as tests-build, integration_tests or App.Tests. */
const TEST_SUITE = /^tests[-_]|[-_.]tests$/;

/** Deeper down, these are ordinary names for a part of a program. */
const TOP_FOLDERS = byWord({ vendored: "deps external extern", tests: "spec specs bench", examples: "demo" });

const NAMES: [reason: string, pattern: RegExp][] = [
  ["lock_files", /\.lockb?$|[-.]lock\.(?:json|ya?ml|hcl)$|^npm-shrinkwrap\.json$|^go(?:\.work)?\.sum$/],
  [
    "generated",
    /[.-]min\.(?:[cm]?js|css)$|\.map$|\.pb(?:\.\w+)+$|_pb2(?:_grpc)?\.pyi?$|^zz_generated|[._]generated\.|\.gen\.\w+$|\.(?:g|freezed)\.dart$|\.[dD]esigner\.cs$/,
  ],
  [
    "tests",
    /\.(?:test|spec|test-d|bench)\.\w+$|_(?:test|spec|unittest)\.(?:go|py|rb|rs|exs|c|cc|cpp|dart|ts|js)$|^test_.*\.py$|^(?:conftest\.py|tests\.(?:py|rs))$|[a-z]Tests?\.(?:java|kt|cs|php|swift|scala)$/,
  ],
  ["fixtures", /\.fixtures?\.\w+$/],
  ["examples", /\.stories\.\w+$/],
  [
    "config",
    /^\.|\.config(?:\.\w+)?\.[cm]?[jt]s$|^(?:Makefile|Dockerfile|Gemfile|CMakeLists\.txt|go\.mod|go\.work|setup\.py|gradlew|mvnw)$/,
  ],
  ["docs", /^(?:README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGELOG|CHANGES)(?:[-.][A-Z]+|\.txt)?$/],
];

const NOT_SOURCE = byWord({
  docs: "md mdx markdown rst adoc pdf",
  config: "toml yaml yml ini cfg conf properties jsonc json5 gradle kts cmake mk nix bazel bzl csproj sln",
  data: "json jsonl ndjson csv tsv xml txt po pot mo parquet sqlite db dat bin npy pkl snap ipynb zip gz tar xz",
  assets:
    "png jpg jpeg gif svg ico icns webp avif bmp woff woff2 ttf otf eot mp3 mp4 wav ogg webm wasm css scss sass less styl html htm",
});

/** What a file's own name says against it. Nothing, for source and for what may be a script. */
export function reasonByName(path: string): string | undefined {
  const name = posix.basename(path);
  const named = NAMES.find(([, pattern]) => pattern.test(name));
  if (named) return named[0];
  const extension = extensionOf(name);
  return extension === "" || languageByName(name) ? undefined : (NOT_SOURCE.get(extension) ?? "other");
}

/** What its folders say against it, outermost first. */
export function reasonsByFolder(path: string): string[] {
  // On the JVM, what follows is a package's name, such as com/example.
  const folders = path
    .toLowerCase()
    .replace(/(src\/main\/(?:java|kotlin|scala)\/).*/, "$1")
    .split("/")
    .slice(0, -1);
  const [top = ""] = folders;
  return [
    top.startsWith(".") ? "config" : TOP_FOLDERS.get(top),
    ...folders.map((folder) => (TEST_SUITE.test(folder) ? "tests" : FOLDERS.get(folder))),
  ].filter((reason) => reason !== undefined);
}
