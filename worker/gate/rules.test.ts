// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell lines
import { describe, expect, test } from "vitest";
import { BUILT_IN_DIRECTORY } from "../directory/directory.ts";
import { resolveCall } from "../directory/resolve.ts";
import { judge } from "./judge.ts";

// Every command here is a string to classify. None is run.

const FACTS = {
  workspace: "/srv/project",
  scratch: null,
  sandboxed: true,
  read_only: false,
  protected_paths: [],
  tools: null,
};

function ruling(tool, args, { rules = [], base = "standard", grants = [], source = "model", ...facts } = {}) {
  const policy = {
    id: "team",
    extends: base,
    rules: rules.map((rule) => ({ capability: "bash", reason: "Ours.", ...rule })),
  };
  const call = resolveCall(BUILT_IN_DIRECTORY, tool, JSON.stringify(args));
  return judge({ tool, call, source }, { policy, facts: { ...FACTS, ...facts }, grants });
}

const line = (command, { network, unsandboxed, ...options } = {}) =>
  ruling("bash", { command, network, unsandboxed }, options);
const verdictOn = (command, options) => line(command, options).judgement.verdict;

describe("a rule that restricts a command", () => {
  const rules = [
    { id: "apply", argv: ["shipit", "apply"], verdict: "deny" },
    { argv: ["git", "commit", "-n"], verdict: "ask" },
  ];

  test.each([
    ["shipit apply", "deny"],
    ["shipit -chdir=prod apply -auto-approve", "deny"],
    ["/usr/local/bin/shipit 'apply'", "deny"],
    ["ls && env A=1 timeout 9 bash -c 'shipit apply'", "deny"],
    ["shipit $STEP", "deny"],
    ["shipit plan -out apply", "allow"],
    ["echo shipit apply", "allow"],
    ["git -C sub commit -anm wip", "ask"],
    ["git commit -m wip", "allow"],
  ])("%s: %s", (command, verdict) => expect(verdictOn(command, { rules })).toBe(verdict));

  test("is named in the verdict, by its id or its place", () => {
    expect(line("shipit apply", { rules }).judgement).toMatchObject({
      rule: "team.apply",
      reason: "Ours.",
    });
    expect(line("git commit -n", { rules }).judgement.rule).toBe("team.2");
  });

  test("binds a check that the user typed, and a policy that otherwise only observes", () => {
    expect(verdictOn("shipit apply", { rules, source: "check" })).toBe("deny");
    expect(
      ["shipit apply", "git push"].map((command) => verdictOn(command, { rules, base: "observe" })),
    ).toEqual(["deny", "allow"]);
  });
});

describe("a rule that allows a command, with no sandbox", () => {
  const rules = [
    { argv: ["npm", "test"], verdict: "allow" },
    { argv: ["cat"], verdict: "allow" },
  ];

  test.each([
    ["npm test", "allow"],
    ["npm test -- --run 2>&1 | tail -5", "allow"],
    ["npm testx", "ask"],
    ["npm $SCRIPT", "ask"],
    ["./npm test", "ask"],
    ["npm test; node build.js", "ask"],
    ["npm test $(node build.js)", "ask"],
    ["npm test > ~/.profile", "ask"],
    ["sudo npm test", "ask"],
    ["PATH=./bin npm test", "ask"],
    ["cat .env", "ask"],
  ])("%s: %s", (command, verdict) => expect(verdictOn(command, { rules, sandboxed: false })).toBe(verdict));
});

describe("precedence", () => {
  const all = (verdict) => ({ verdict });

  test("no rule lifts a built-in denial", () => {
    expect(
      verdictOn("mkfs.ext4 /dev/sdb1", { rules: [all("allow"), { argv: ["mkfs.ext4"], verdict: "allow" }] }),
    ).toBe("deny");
  });

  test("the strictest rule wins, wherever it stands", () => {
    const narrow = { argv: ["make", "docs"], verdict: "allow" };
    expect(
      [
        [narrow, all("ask")],
        [all("deny"), narrow],
      ].map((rules) => verdictOn("make docs", { rules })),
    ).toEqual(["ask", "deny"]);
  });

  test("a rule can open up read-only, and what it asks about is denied when unattended", () => {
    const make = (verdict, base) => verdictOn("make", { rules: [{ argv: ["make"], verdict }], base });
    expect([make("allow", "read-only"), make("ask", "unattended")]).toEqual(["allow", "deny"]);
  });

  test("a run's restrictions come after every rule", () => {
    expect(verdictOn("make", { rules: [all("allow")], read_only: true })).toBe("deny");
    expect(verdictOn("echo x > ci/run", { rules: [all("allow")], protected_paths: ["ci"] })).toBe("deny");
  });
});

describe("a rule on a path", () => {
  test.each(["ci/a\nb.yml", "ci/\r", "ci/a\u2028/b", "a\nb/c.lock"])("is not slipped past by %j", (path) => {
    const verdictWith = (options) => ruling("write_file", { path, content: "" }, options).judgement.verdict;
    const globs = ["ci", "**/*.lock"];
    const rules = globs.map((glob) => ({ capability: "write_file", path: glob, verdict: "deny" }));
    expect([{}, { rules }, { protected_paths: globs }].map(verdictWith)).toEqual(["allow", "deny", "deny"]);
  });

  const rules = [
    { capability: "write_file", path: "migrations/**", verdict: "deny" },
    { capability: "read_file", path: "/usr/include", verdict: "allow" },
  ];
  const on = (tool, args) => ruling(tool, args, { rules }).judgement.verdict;

  test("that restricts covers every way of writing there", () => {
    expect([
      on("write_file", { path: "src/../Migrations/1.sql", content: "" }),
      on("edit_file", { path: "migrations/1.sql", old_string: "a", new_string: "b" }),
      on("write", { filePath: "/srv/project/migrations/1.sql", content: "" }),
      on("bash", { command: "echo x >> migrations/1.sql" }),
    ]).toEqual(["deny", "deny", "deny", "deny"]);
    expect([
      on("read_file", { path: "migrations/1.sql" }),
      on("write_file", { path: "migrations.md", content: "" }),
    ]).toEqual(["allow", "allow"]);
  });

  test.each([
    ["rm -rf db", "deny"],
    ["mv DB/ old", "deny"],
    ["git mv db old", "deny"],
    ["rm -rf db/seeds dbx d", "allow"],
    ["mv notes.txt db", "allow"],
    ["rm db/*/1.sql", "deny"],
    ["rm -rf d?", "deny"],
    ["sed -i s/a/b/ $PWD/*/m[a-z]*/1.sql", "deny"],
    ["touch **/1.sql", "deny"],
    ["rm 'db/*/1.sql' db/s*/1.sql *.log src/**/*.js", "allow"],
    ["cd db/m*s && rm 1.sql", "deny"],
    ["cd d? && cd migrations && echo x > 1.sql", "deny"],
    ["cd $PWD/d* && rm -r migrations", "deny"],
    ["cd db/s* && rm ../migrations/1.sql", "deny"],
    ["cd ../p*/db && rm migrations/1.sql", "deny"],
    ["env -C db/m*s rm 1.sql", "deny"],
    ["git -C db/m*s rm 1.sql", "deny"],
    ['cd "$DIR" && rm 1.sql', "deny"],
    ["cd $(cat where) && rm ../1.sql", "deny"],
    ["cd db/migrations && cd /srv/project && cd - && rm 1.sql", "deny"],
    ["for n in 1 2; do rm -f migrations/1.sql; cd db; done", "deny"],
    ["tidy() { rm 1.sql; }; cd db/migrations && tidy", "deny"],
    ["trap 'rm 1.sql' EXIT; cd db/migrations", "deny"],
    ["find db -name 2.sql -execdir rm 1.sql ';'", "deny"],
    ['f=db/migrations/1.sql; rm "$f"', "deny"],
    ['for f in db/migrations/*; do sed -i s/a/b/ "$f"; done', "deny"],
    ["bash -c 'echo x > $1.sql' - db/migrations/1", "deny"],
    ["git ls-files | xargs rm", "deny"],
    ['touch "db/$name"', "deny"],
    ['cd db && touch "m$rest/1.sql"', "deny"],
    ['touch "$PWD/$name"', "deny"],
    ["find . -name '*.sql' -delete", "deny"],
    ["find db -name '*.sql' -exec sed -i s/a/b/ {} +", "deny"],
    ["chmod -R a-w db", "deny"],
    ['TMPDIR=db/migrations; rm "$TMPDIR/1.sql"', "deny"],
    ['for TMPDIR in db/migrations; do rm "$TMPDIR/1.sql"; done', "deny"],
    ["export TMPDIR=db; bash -c 'rm \"$TMPDIR\"/*/1.sql'", "deny"],
    ['PWD=db/migrations; rm "$PWD/1.sql"', "deny"],
    ["PWD=db/migrations; rm ~+/1.sql", "deny"],
    ['PWD=db/migrations; cd "$PWD" && rm 1.sql', "deny"],
    ["HOME=/srv/project/db/migrations; cd && rm 1.sql", "deny"],
    ["CDPATH=db; cd migrations && rm 1.sql", "deny"],
    ['TMPDIR=migrations; rm "db/$TMPDIR/1.sql"', "deny"],
    ["OLDPWD=db/migrations; rm ~-/1.sql", "deny"],
    ['rm "${TMPDIR:-db/migrations}/1.sql"', "deny"],
    ["rm ${TMPDIR-db}/migrations/1.sql", "deny"],
    ['rm "${TMPDIR:=db}/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR:+db}/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR/*/db}/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR##*}db/migrations/1.sql"', "deny"],
    ['rm "${PWD%/}/db/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR:-$dir}/1.sql"', "deny"],
    ['rm "${TMPDIR:-/tmp/../srv/project/db}/migrations/1.sql"', "deny"],
    ['rm "${XDG_STATE_HOME:-db}/migrations/1.sql"', "deny"],
    ['rm "${HOME[1]}/srv/project/db/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR[i]}/srv/project/db/migrations/1.sql"', "deny"],
    ['cd "${PWD:-db}" && rm migrations/1.sql', "deny"],
    ['cp a.sql "${HOME:-db}/migrations"', "deny"],
    ['bash -c "rm ${TMPDIR:-db}/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR}db/migrations/1.sql"', "deny"],
    ['rm "db/migrations$XDG_STATE_HOME/1.sql"', "deny"],
    ['cd "${XDG_STATE_HOME}db" && rm migrations/1.sql', "deny"],
    ['rm "/$PWD/db/migrations/1.sql"', "deny"],
    ['rm "${TMPDIR:-/tmp}/../srv/project/db/migrations/1.sql"', "deny"],
    ['touch "${TMPDIR:-/tmp}/x" ${TMPDIR-/var/tmp}/x "${TMPDIR:-"/tmp/"}/$n"', "allow"],
    ['touch "${TMPDIR:?is not set}/x" "${PWD:?}/src/a" "src/${name:-db}"', "allow"],
    ['echo "${TMPDIR:-db}" > where.txt', "allow"],
    ["CDPATH=db; touch a", "allow"],
    ["CDPATH= cd src && touch a", "allow"],
    ["CDPATH='' cd src && touch a", "allow"],
    ["CDPATH+='' cd migrations && rm 1.sql", "deny"],
    ['CDPATH="$(cat where)" cd migrations && rm 1.sql', "deny"],
    ["CDPATH=db; cd ./src && touch a", "allow"],
    ["CDPATH=; CDPATH=db; cd migrations && rm 1.sql", "deny"],
    ["CDPATH=db; cd .hidden && rm 1.sql", "deny"],
    ['HOME=/tmp/a npm test > "$TMPDIR/log"; cd src && touch a', "allow"],
    ["TMPDIR=/tmp/a npm test > test.log", "allow"],
    ['touch "src/$name" "db/seed-$n.sql" "$TMPDIR/log" "$TMPDIR/$n"', "allow"],
    ['for f in db/migrations/*; do cat "$f"; done', "allow"],
    ["find src -name '*.pyc' -delete", "allow"],
    ["chmod a+x db && chmod -R a-w src", "allow"],
    ["cd db/s* && rm 1.sql", "allow"],
    ["cd db/m*s && cat 1.sql", "allow"],
    ['cd "$DIR" && npm test && touch /srv/project/done', "allow"],
    ["for d in a b; do (cd src && touch x); done", "allow"],
    ["tidy() { rm 1.sql; }; cd /srv/project && tidy", "allow"],
  ])(
    "that restricts covers a folder above it and a glob that finds it, as a protected path does: %s",
    (command, verdict) => {
      const path = "db/migrations/**";
      expect(verdictOn(command, { rules: [{ capability: "write_file", path, verdict: "deny" }] })).toBe(
        verdict,
      );
      expect(verdictOn(command, { protected_paths: [path] })).toBe(verdict);
    },
  );

  test.each([
    ["packages/*/generated", "rm -rf packages/*"],
    ["/", "touch ~/notes.txt"],
    ["{/srv/project/ci,docs}", "touch ci/run"],
    ["/srv/project/ci", "cd $DIR && touch run"],
  ])("that denies %s covers %s", (path, command) => {
    const rules = [{ capability: "write_file", path, verdict: "deny" }];
    expect(line(command, { rules }).judgement).toMatchObject({ verdict: "deny", rule: "team.1" });
  });

  test.each([
    ["cd missing; cat vault/key", "deny"],
    ["cd v* && cat key", "deny"],
    ["cd $DIR && cat key", "deny"],
    ['for f in */key; do cat "$f"; done', "deny"],
    ["cd $DIR && npm test", "allow"],
    ['node check.js "$URL/health" "$TOKEN"', "allow"],
    ["cd src; cat key", "allow"],
  ])("that denies reading holds wherever the shell may be: %s", (command, verdict) => {
    const rules = [{ capability: "read_file", path: "vault", verdict: "deny" }];
    expect(verdictOn(command, { rules })).toBe(verdict);
  });

  test("that holds because the folder is not known says what to do", () => {
    for (const options of [{ rules }, { protected_paths: ["migrations"] }])
      expect(line("cd $DIR && rm 1.sql", options).judgement.reason).toContain("Name the folder");
  });

  test("that gives its reason with no full stop is not run together with what follows", () => {
    const rules = [{ capability: "write_file", path: "db", verdict: "ask", reason: "Ask the DBA" }];
    const reasonOf = (command, options) => line(command, { rules, ...options }).judgement.reason;

    expect(reasonOf("touch db/a")).toBe("Ask the DBA");
    expect(reasonOf("cd $DIR && touch a")).toMatch(/^Ask the DBA\. The line/);
    expect(reasonOf("touch db/a", { base: "unattended" })).toMatch(/^Ask the DBA\. The policy/);
    expect(reasonOf("touch db/a", { confined: true })).toMatch(/^Ask the DBA\. Nobody/);
    expect(reasonOf("touch db/a && git push")).toMatch(/Ask the DBA\. \w/);
  });

  test("that a run protects, and that would be refused today, stops every write and no read", () => {
    const options = { protected_paths: ["*.(pem|key)"] };
    expect(["touch a.pem", "cat a.pem.txt"].map((command) => verdictOn(command, options))).toEqual([
      "deny",
      "allow",
    ]);
  });

  test.each(["*.(pem|key)", "{a,b}".repeat(7), "!src", "../shared", "db\\migrations"])(
    "that was stored with %s, and would be refused today, restricts every path and allows none",
    (path) => {
      const judged = (verdict, file) =>
        ruling("read_file", { path: file }, { rules: [{ capability: "read_file", path, verdict }] })
          .judgement;

      for (const file of ["notes.txt", "/opt/notes.txt"])
        expect(judged("deny", file)).toMatchObject({
          verdict: "deny",
          reason: expect.stringContaining("covers every path"),
        });
      expect(judged("allow", path).rule).not.toBe("team.1");
    },
  );

  test("that allows covers its own capability only", () => {
    expect(
      ["/usr/include/stdio.h", "/usr/include/../../etc/hosts"].map((path) => on("read_file", { path })),
    ).toEqual(["allow", "ask"]);
    expect(on("search", { path: "/usr/include" })).toBe("ask");
  });
});

test.each([
  ["https://docs.example.com/a", "allow"],
  ["https://docs.example.com.evil.test/", "ask"],
  ["https://evil.test/.example.com", "ask"],
  ["https://docs.example.com@evil.test/", "ask"],
  ["http://docs.example.com/", "ask"],
])("a rule on an origin: %s is %s", (url, verdict) => {
  const rules = [{ capability: "*", origin: "https://*.example.com", verdict: "allow" }];
  expect(ruling("webfetch", { url }, { rules }).judgement.verdict).toBe(verdict);
});

describe("what a call lifts", () => {
  const outcome = (command, options) => {
    const { verdict, lifts } = line(command, options).judgement;
    return `${verdict} ${lifts}`;
  };

  test.each([
    ["npm install", {}, "allow nothing"],
    ["npm install", { network: true }, "ask network"],
    ["ls", { unsandboxed: true }, "ask sandbox"],
    ["git push", {}, "ask sandbox"],
    ["git push", { network: true }, "ask sandbox"],
    ["git reset --hard", {}, "ask nothing"],
    ["git push", { sandboxed: false }, "ask nothing"],
    ["cat ../other/notes.txt", { source: "check" }, "allow nothing"],
    ["make", { source: "check", unsandboxed: true }, "ask sandbox"],
  ])("%s %j: %s", (command, options, expected) => expect(outcome(command, options)).toBe(expected));

  test("a rule lets a command out only as far as it says, or as far as the command must go", () => {
    const rules = [
      { argv: ["npm", "install"], verdict: "allow", lifts: "network" },
      { argv: ["make"], verdict: "allow" },
      { argv: ["git", "push"], verdict: "allow" },
    ];

    expect(outcome("npm install", { rules, network: true })).toBe("allow network");
    expect(outcome("npm install", { rules, unsandboxed: true })).toBe("ask sandbox");
    expect(outcome("make", { rules, network: true })).toBe("ask network");
    expect(outcome("git push", { rules })).toBe("allow sandbox");
    expect(outcome("git push && make", { rules })).toBe("ask sandbox");
  });
});

describe("a grant", () => {
  const grantsFor = (command, options) => line(command, options).grantable.map(({ subject }) => subject);

  test("covers its command in another line, and takes nothing else out of the sandbox with it", () => {
    const grants = grantsFor("git push");

    expect(
      ["git push", "git status && git push 2>&1"].map((command) => verdictOn(command, { grants })),
    ).toEqual(["allow", "allow"]);
    for (const other of [
      "git push --force",
      "git push; ./script.sh",
      "GIT_SSH=./x git push",
      "cd sub && git push",
    ]) {
      expect(verdictOn(other, { grants }), other).toBe("ask");
    }
    expect(verdictOn("git push", { grants, workspace: "/srv/other" })).toBe("ask");
  });

  test.each([
    ["cd /srv/project && npm test", "allow"],
    ["cd /srv/project/; cd . && npm test", "allow"],
    ["cd /srv/project/sub && npm test", "ask"],
    ["cd /srv/project && cd sub && npm test", "ask"],
    ["cd -P link/.. && npm test", "ask"],
    ["cd - && npm test", "ask"],
    ["cd && npm test", "ask"],
    ["popd && npm test", "ask"],
    ['cd "$DIR" && npm test', "ask"],
  ])("holds after a cd to the workspace itself, and no other: %s", (command, verdict) => {
    const facts = { workspace: "/srv/project", sandboxed: false };
    const grants = grantsFor("npm test", facts);
    expect(verdictOn(command, { ...facts, grants })).toBe(verdict);
  });

  test.each([
    ["git push 2>&1 | tail -n 3", "allow"],
    ["git push 2>&1 | grep -v hint && ls src", "allow"],
    ["grep -r KEY .; git push", "ask"],
    ["git push | grep -rn KEY", "ask"],
    ["rg --hidden -e KEY; git push", "ask"],
    ["git grep --untracked KEY; git push", "ask"],
    ["cat link && git push", "ask"],
    ["git push; head < link", "ask"],
  ])("takes no reading of files out of the sandbox with it: %s", (command, verdict) => {
    const rules = [{ argv: ["git", "push"], verdict: "allow" }];
    expect(verdictOn(command, { grants: grantsFor("git push") })).toBe(verdict);
    expect(verdictOn(command, { rules })).toBe(verdict);
  });

  test("that was given in the sandbox says so, and does not hold where there is none", () => {
    const [{ subject, covers }] = line("git clean -fd").grantable;
    expect(covers).toBe("run git clean -fd, in the sandbox (in /srv/project)");
    expect(
      [true, false].map((sandboxed) => verdictOn("git clean -fd", { grants: [subject], sandboxed })),
    ).toEqual(["allow", "ask"]);
  });

  test("for the network covers the files that the sandbox still bounds", () => {
    const options = { network: true, grants: grantsFor("npm install", { network: true }) };
    expect(line("npm install", { network: true }).judgement.reason).toBe("It runs npm with the network.");
    expect(
      ["npm install > /tmp/log; tail /tmp/log", "npm install > log", "npm install > ../log"].map((command) =>
        verdictOn(command, options),
      ),
    ).toEqual(["allow", "allow", "ask"]);
  });

  test("for the network does not leave the sandbox", () => {
    const grants = grantsFor("npm install", { network: true });
    expect(
      [{ network: true }, { unsandboxed: true }].map((flag) => verdictOn("npm install", { grants, ...flag })),
    ).toEqual(["allow", "ask"]);
  });

  test("for a program that was fed its input covers that line only", () => {
    const script = (text) => `python3 <<'EOF'\n${text}\nEOF`;
    const options = { sandboxed: false, grants: grantsFor(script("print(1)"), { sandboxed: false }) };
    expect([script("print(1)"), script("print(2)")].map((command) => verdictOn(command, options))).toEqual([
      "allow",
      "ask",
    ]);
  });

  test("never stands in for a second person", () => {
    const rules = [{ argv: ["git", "push"], verdict: "ask", separate_approver: true }];
    expect(line("git push", { rules, grants: grantsFor("git push") })).toMatchObject({
      judgement: { verdict: "ask" },
      separateApprover: true,
      grantable: [],
    });
  });
});
