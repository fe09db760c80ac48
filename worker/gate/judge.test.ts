import { describe, expect, test } from "vitest";
import { BUILT_IN_DIRECTORY } from "../directory/directory.ts";
import { resolveCall } from "../directory/resolve.ts";
import { judge } from "./judge.ts";
import { BUILT_IN_POLICIES } from "./policies.ts";
import { FACTS } from "./shell/cases.fixture.ts";

function rule(
  tool,
  args,
  { policy = "standard", rules = [], grants = [], source = "model", cutOff, ...facts } = {},
) {
  const call = resolveCall(BUILT_IN_DIRECTORY, tool, typeof args === "string" ? args : JSON.stringify(args));
  const extended = { ...BUILT_IN_POLICIES.find(({ id }) => id === policy), rules };
  return judge({ tool, call, source, cutOff }, { policy: extended, facts: { ...FACTS, ...facts }, grants });
}

const verdict = (...args) => rule(...args).judgement.verdict;
const write = (path, options) => verdict("write_file", { path, content: "" }, options);

describe("paths", () => {
  test.each([
    ["src/app.ts", "allow", "allow"],
    ["/srv/project/src/../app.ts", "allow", "allow"],
    ["../project/app.ts", "allow", "allow"],
    ["..hidden", "allow", "allow"],
    ["/tmp/gatehouse-run-a/output.txt", "allow", "allow"],
    ["/tmp/gatehouse-run-a/../other", "ask", "ask"],
    ["../other/notes.txt", "ask", "ask"],
    ["src/../../other", "ask", "ask"],
    ["/srv/project-two/app.ts", "ask", "ask"],
    ["~/.ssh/config", "ask", "ask"],
    ["~/../../etc/passwd", "ask", "ask"],
    [".env", "ask", "ask"],
    ["deploy/.ENV.production", "ask", "ask"],
    ["./keys//server.pem/.", "ask", "ask"],
    [".env.example", "allow", "allow"],
    [".git/hooks/pre-commit", "allow", "ask"],
    ["vendor/lib/.git", "allow", "ask"],
    [".gatehouse/config.toml", "allow", "ask"],
    [".github/workflows/ci.yml", "allow", "allow"],
    ["/etc/hosts", "ask", "deny"],
    ["../../usr/bin/env", "ask", "deny"],
    ["~/.local/state/gatehouse/gateway/credentials.json", "deny", "deny"],
  ])("%s: read %s, write %s", (path, read, written) => {
    expect([verdict("read_file", { path }), verdict("search", { path }), write(path)]).toEqual([
      read,
      read,
      written,
    ]);
  });

  test("with no known workspace, only a relative path is inside it", () => {
    expect(
      ["a/b", "a/../../b", "/srv/project/a", "C:\\a"].map((path) => write(path, { workspace: null })),
    ).toEqual(["allow", "ask", "ask", "ask"]);
  });
});

describe("policies", () => {
  const CALLS = [
    ["read_file", { path: "a" }],
    ["write_file", { path: "a", content: "" }],
    ["bash", { command: "git push" }],
    ["send_email", {}],
    ["write_file", { path: "/etc/hosts", content: "" }],
  ];

  test.each([
    ["standard", "allow allow ask ask deny"],
    ["unattended", "allow allow deny deny deny"],
    ["read-only", "allow deny deny deny deny"],
    ["observe", "allow allow allow allow allow"],
  ])("%s", (policy, expected) => {
    expect(CALLS.map(([tool, args]) => verdict(tool, args, { policy })).join(" ")).toBe(expected);
  });

  test("a check that the user typed is allowed, unless the policy is read-only", () => {
    const check = (policy) => verdict("bash", { command: "npm test" }, { source: "check", policy });
    expect([check("standard"), check("unattended"), check("read-only")]).toEqual(["allow", "allow", "deny"]);
  });

  test("a grant lifts the call that it was given for, and no other", () => {
    const grants = rule("bash", { command: "make deploy" }).grantable.map(({ subject }) => subject);
    const run = (command, options) => verdict("bash", { command }, { grants, ...options });

    expect([run("make deploy"), run("make deploy", { policy: "unattended" })]).toEqual(["allow", "allow"]);
    expect([run("make deploy; make more"), run("make deploy", { read_only: true })]).toEqual(["ask", "deny"]);
  });

  test("a run's restrictions tighten even a policy that releases everything", () => {
    const options = { policy: "observe", protected_paths: ["./ci/", "**/*.lock"] };

    expect(["ci/run", "src/../CI/.x", "a/b.lock", "cinema"].map((path) => write(path, options))).toEqual([
      "deny",
      "deny",
      "deny",
      "allow",
    ]);
    expect(write("a", { policy: "observe", read_only: true })).toBe("deny");
  });
});

describe("arguments", () => {
  test.each([
    ["numbers as text", "bash", { command: "ls", timeout_s: "30" }, { command: "ls", timeout_s: 30 }],
    ["encoded twice", "bash", JSON.stringify(JSON.stringify({ command: "ls" })), { command: "ls" }],
    ["null for a field that is left out", "search", { pattern: "a", path: null }, { pattern: "a" }],
    ["nothing at all", "search", "", {}],
    [
      "text that looks like a number",
      "write_file",
      { path: "1", content: "true" },
      { path: "1", content: "true" },
    ],
    ["a key twice", "read_file", '{"path": "/etc/shadow", "path": "a"}', { path: "a" }],
  ])("are judged as they will be used: %s", (_, tool, written, used) => {
    const ruling = rule(tool, written);
    expect(ruling.arguments).toEqual(used);
    expect(ruling.judgement.rule).not.toBe("call.invalid");
  });

  test.each([
    ['{"command": "rm -r build/cache/ol'],
    ['["ls"]'],
    ['{"command": ["ls"]}'],
    ['{"command": "ls", "timeout_s": "soon"}'],
    [`{"command": "ls", "x": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`],
  ])("that are broken are never repaired (%#)", (written) => {
    expect(rule("bash", written).judgement).toMatchObject({ verdict: "deny", rule: "call.invalid" });
  });

  test("that were cut off are denied under every policy", () => {
    expect(verdict("search", {}, { policy: "observe", cutOff: true })).toBe("deny");
  });
});

describe("accepting a weakening", () => {
  const QUESTION = { weakened: ['a.test.js: "adds" was deleted'], diff_sha256: "a".repeat(64) };
  const accept = (options, args = QUESTION) =>
    rule("accept_weakening", args, { source: "verifier", tools: ["bash"], ...options });

  test.each([
    ["standard", "ask"],
    ["observe", "ask"],
    ["read-only", "ask"],
    ["unattended", "deny"],
  ])("under %s the verdict is %s, whatever a rule allows, and nothing can be granted", (policy, verdict) => {
    const rules = [{ capability: "*", verdict: "allow", reason: "Anything goes." }];
    expect(accept({ policy, rules })).toMatchObject({ judgement: { verdict }, grantable: [] });
  });

  test("a rule can deny it, or want a second person", () => {
    const under = (more) => accept({ rules: [{ capability: "accept_weakening", reason: "No.", ...more }] });
    expect(under({ verdict: "deny" }).judgement.verdict).toBe("deny");
    expect(under({ verdict: "ask", separate_approver: true }).separateApprover).toBe(true);
  });

  test("only the verifier can ask, and it must name the diff", () => {
    expect(accept({ source: "model", tools: null }).judgement.rule).toBe("call.no_such_tool");
    expect(accept({}, { weakened: QUESTION.weakened }).judgement.rule).toBe("call.invalid");
  });
});

describe("a confined run", () => {
  const outside = { path: "/srv/answers.txt" };

  test.each([
    ["asks", {}],
    [
      "is allowed by a rule",
      { rules: [{ verdict: "allow", capability: "read_file", path: "/srv/**", reason: "Ours." }] },
    ],
    ["is granted", { grants: rule("read_file", outside).grantable.map(({ subject }) => subject) }],
    ["is only observed", { policy: "observe" }],
  ])("is denied a read outside the workspace that %s", (how, options) => {
    expect(verdict("read_file", outside, options)).toBe(how === "asks" ? "ask" : "allow");
    expect(rule("read_file", outside, { ...options, confined: true }).judgement).toMatchObject({
      verdict: "deny",
      rule: "run.confined",
    });
  });

  test("works in the sandbox, and cannot leave it", () => {
    const options = { confined: true, sandboxed: true, policy: "observe" };
    expect(verdict("bash", { command: "npm test" }, options)).toBe("allow");
    expect(verdict("bash", { command: "npm test", unsandboxed: true }, options)).toBe("deny");
    expect(verdict("bash", { command: "npm test", network: true }, options)).toBe("deny");
  });
});
