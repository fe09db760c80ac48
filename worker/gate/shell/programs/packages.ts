import type { Call } from "../call.ts";
import type { Program, Programs } from "./program.ts";
import { WRAPPER } from "./wrappers.ts";

const PUBLISH: Program = { danger: (call) => !onlyRehearses(call) && "publish" };

const RUNS_PACKAGE: Program = {
  ...WRAPPER,
  options: [
    ["text", "-p -w --package --workspace --with --python"],
    ["shell", "-c --call"],
  ],
};

const INSTALL: Program = {
  options: [["text", "--location"]],
  danger: (call) =>
    (call.has("-g --global") || call.valuesOf("--location").some(({ text }) => text === "global")) &&
    "administer",
};

/** They read a program from their input when its name is `-`. */
const RUNS_SCRIPT: Program = { runsInput: ({ operands }) => operands[0]?.text === "-" && "code" };

/** Package managers and deployers. Installing and building are ordinary, so mostly what publishes is listed. */
export const PACKAGES: Programs = {
  gatehouse: { danger: (call) => !onlyAsksForHelp(call) && "gatehouseCommand" },
  "npx pnpx bunx uvx corepack": RUNS_PACKAGE,
  "npm pnpm yarn bun deno": {
    danger: (call) => findsGatehouse(call) && "gatehouseCommand",
    options: [
      ["text", "-w -F --workspace --filter --registry --tag --access --otp --loglevel"],
      ["named", "-C --prefix --dir --cwd"],
    ],
    subcommands: {
      "publish pub unpublish deprecate": PUBLISH,
      run: RUNS_SCRIPT,
      global: { danger: (call) => call.says("add remove upgrade") && "administer" },
      npm: { subcommands: { publish: PUBLISH } },
      "exec x dlx": RUNS_PACKAGE,
      "install i add uninstall remove update": INSTALL,
    },
  },
  "uv poetry pdm hatch pipenv pipx flit": { subcommands: { publish: PUBLISH, run: RUNS_PACKAGE } },
  bundle: { subcommands: { exec: WRAPPER } },
  cargo: publishesWith("publish yank"),
  twine: publishesWith("upload"),
  gem: publishesWith("push yank"),
  "mvn mvnw gradle gradlew lerna changeset": publishesWith("deploy publish"),
  "dotnet nuget": publishesWith("push"),
  helm: publishesWith("push install upgrade uninstall rollback"),
  "wrangler vercel netlify firebase fly flyctl serverless cdk": publishesWith("deploy publish"),
  "terraform tofu pulumi": publishesWith("apply destroy up"),
  "gh glab": {
    options: [["text", "-t -b -R --title --body --repo --jq -X --method"]],
    operands: ["text"],
    danger: (call) => {
      if (call.says("auth secret")) return "remote";
      const sends = call.says("api") && call.has("-X --method -f -F --field --raw-field --input");
      return (sends || call.says("create merge delete upload comment close edit review")) && "publish";
    },
  },
};

/** Whether a runtime is given Gatehouse as its script, as in `node dist/gatehouse.cjs` or `yarn run gatehouse`. */
export function findsGatehouse(call: Call): boolean {
  const [script] = call.operands.filter(({ text }) => text !== "run" && !text.startsWith("-"));
  return /(^|[/:])gatehouse(\.[cm]?js|@[^/]{0,300})?$/i.test(script?.text ?? "") && !onlyAsksForHelp(call);
}

function onlyRehearses({ args }: Call): boolean {
  const last = args.findLast(({ text }) => /^--((no-)?dry-run|help$)/.test(text));
  return /^--(dry-run(=true)?|help)$/.test(last?.text ?? "");
}

function onlyAsksForHelp({ args }: Call): boolean {
  const words = args.filter(({ text }) => !/gatehouse/i.test(text));
  return words.length === 1 && /^(-h|--help|help|-V|--version)$/.test(words[0]?.text ?? "");
}

function publishesWith(words: string): Program {
  // In `cargo test publish` the word names a test.
  const publishes = ({ operands }: Call): boolean => {
    const texts = operands.map(({ text }) => text);
    return (
      !/^(test|run|bench|tree)$/.test(texts[0] ?? "") && words.split(" ").some((word) => texts.includes(word))
    );
  };
  return { danger: (call) => publishes(call) && !onlyRehearses(call) && "publish" };
}
