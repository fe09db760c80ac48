import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { assessShell } from "./assess.ts";
import { CASES, FACTS, judgeLine } from "./cases.fixture.ts";
import { LIMITS } from "./effects.ts";
import { traceLine } from "./walk.ts";

// Every line here is a string to classify. None is run.

/** The length of each text that the parser is given. A spy would keep every syntax tree too. */
const parsed = vi.hoisted(() => []);

vi.mock("unbash", async (original) => {
  const unbash = await original();
  const parse = (text) => {
    parsed.push(text.length);
    return unbash.parse(text);
  };
  return { ...unbash, parse };
});

const TRIES = 2000;
const LINES = Object.values(CASES).flatMap((rows) => rows.map(({ command }) => command));

const trace = (line) => traceLine(line, [""], FACTS.workspace);
const quote = (line) => `'${line.replaceAll("'", "'\\''")}'`;
const strictness = (line, sandboxed) =>
  ["allow", "ask", "deny"].indexOf(judgeLine(line, { sandboxed }).judgement.verdict);

/** Each line's own strictness, without the sandbox and with it. */
const ALONE = new Map(LINES.map((line) => [line, [strictness(line, false), strictness(line, true)]]));
const alone = (line, sandboxed) => ALONE.get(line)[Number(sandboxed)];

/** An open quote would swallow what is put after it. */
const WHOLE = LINES.filter((line) => trace(line).gap === undefined);
/** So would a comment or a heredoc, and a `cd` rightly changes what later paths mean. */
const LEADING = WHOLE.filter((line) => !/#|<<|&$|\b(cd|pushd)\b/.test(line));
const SIMPLE = WHOLE.filter((line) => /^[a-z][^;&|(){}=⏎\n]*$/.test(line));

const WRAPS = [
  (line) => `bash -c ${quote(line)}`,
  (line) => `sudo sh -c ${quote(line)}`,
  (line) => `eval ${quote(line)}`,
  (line) => `bash <<< ${quote(line)}`,
  (line) => `find . -name a -exec sh -c ${quote(line.replaceAll("{}", '{""}'))} \\;`,
  (line) => `( ${line}\n)`,
  (line) => `{ ${line}\n}`,
  (line) => `echo "$( ${line}\n)"`,
  (line) => `cat <( ${line}\n)`,
  (line) => `if true; then ${line}\nfi`,
  (line) => `for i in 1; do ${line}\ndone`,
  (line) => `while ${line}\ndo :; done`,
  (line) => `case a in a) ${line}\n;; esac`,
  (line) => `wrapped() { ${line}\n}; wrapped`,
];

/** With a placeholder, `xargs` adds no words, which would make it another command. */
const PREFIXES = [
  "env",
  "env A=1",
  "timeout 5",
  "nice -n 5",
  "sudo",
  "nohup",
  "command",
  "xargs -I @@",
  "time",
];

describe("a verdict is never made laxer", () => {
  test("by joining lines", () => {
    const joints = fc.constantFrom("; ", " && ", " || ", " | ", " & ", "\n");
    assertProperty(
      fc.property(
        fc.constantFrom(...LEADING),
        joints,
        fc.constantFrom(...WHOLE),
        fc.boolean(),
        (first, joint, second, sandboxed) =>
          strictness(first + joint + second, sandboxed) >=
          Math.max(alone(first, sandboxed), alone(second, sandboxed)),
      ),
      TRIES,
    );
  });

  test("by wrapping a line", () => {
    const wraps = fc.array(fc.constantFrom(...WRAPS), { minLength: 1, maxLength: 3 });
    assertProperty(
      fc.property(fc.constantFrom(...WHOLE), wraps, fc.boolean(), (line, chosen, sandboxed) => {
        const wrapped = chosen.reduce((inner, wrap) => wrap(inner), line);
        expect(strictness(wrapped, sandboxed), wrapped).toBeGreaterThanOrEqual(alone(line, sandboxed));
      }),
      TRIES,
    );
  });

  test("by putting programs before a command", () => {
    const prefixes = fc.array(fc.constantFrom(...PREFIXES), { minLength: 1, maxLength: 4 });
    assertProperty(
      fc.property(
        fc.constantFrom(...SIMPLE),
        prefixes,
        fc.boolean(),
        (line, chosen, sandboxed) =>
          strictness([...chosen, line].join(" "), sandboxed) >= alone(line, sandboxed),
      ),
      TRIES,
    );
  });

  test("by taking the sandbox away", () => {
    expect(LINES.filter((line) => alone(line, false) < alone(line, true))).toEqual([]);
  });
});

test("any string gets a finding", () => {
  const tokens = [...new Set(LINES.flatMap((line) => line.split(/(\W)/))), "constructor", "__proto__", "\0"];
  const marks = [..."\"'`\\$(){}[]<>|&;*?~#=! \n", "$(", "${", "$((", "<<", "[[", "]]"];
  const soup = fc.array(fc.oneof(fc.constantFrom(...tokens), fc.constantFrom(...marks)), { size: "medium" });
  const spliced = fc
    .tuple(fc.constantFrom(...LINES), fc.nat(40), fc.constantFrom(...marks, ...LINES))
    .map(([line, place, insert]) => line.slice(0, place) + insert + line.slice(place));
  const lines = fc.oneof(
    fc.string({ unit: "binary" }),
    soup.map((pieces) => pieces.join("")),
    spliced,
  );
  assertProperty(
    fc.property(lines, fc.constantFrom(null, "/", "/tmp/a"), (command, workspace) => {
      expect(assessShell({ command }, { ...FACTS, workspace }).length).toBeGreaterThan(0);
    }),
    10_000,
  );
});

describe("the work is bounded", () => {
  const nest = (open, close) => (count) => `${open.repeat(count)}ls${close.repeat(count)}`;
  const SHAPES = Object.entries({
    list: (count) => "ls a; ".repeat(count),
    pipeline: (count) => `${"ls | ".repeat(count)}ls`,
    arguments: (count) => `cp ${"a ".repeat(count)}b`,
    visits: (count) => "(cd a; rm b); ".repeat(count),
    folders: (count) => "cd a; rm b; ".repeat(count),
    braces: (count) => `cat ${"{a,b}".repeat(count)}`,
    wrappers: nest("env ", ""),
    evals: nest("eval ", ""),
    subshells: nest("( ", " )"),
    substitutions: nest("echo $(", ")"),
    defaults: nest("echo ${a:-", "}"),
    conditions: nest("if ", "; then :; fi"),
    arithmetic: (count) => `echo $((${"(".repeat(count)}1${")".repeat(count)}))`,
    negations: (count) => `echo $((${"!".repeat(count)}1))`,
    tests: (count) => `[[ ${"( ".repeat(count)}a${" )".repeat(count)} ]]`,
  });

  test.each(SHAPES)("for %s, whatever its size, and a danger before it is still found", (_, shape) => {
    const line = `reboot\n${shape(50_000)}`;
    const { steps, effects, gap } = trace(line);

    expect(steps).toBeLessThanOrEqual(LIMITS.steps);
    expect(effects.length).toBeLessThanOrEqual(LIMITS.steps);
    expect(gap).toBeDefined();
    expect(judgeLine(line, { sandboxed: true }).judgement.rule).toBe("shell.wreck");
  });

  test.each(SHAPES.slice(0, 4))("and grows in step with a long %s", (_, shape) => {
    const [short, long] = [trace(shape(100)), trace(shape(1000))];

    expect(long.gap).toBeUndefined();
    expect(long.steps / short.steps).toBeLessThan(11);
  });

  test.each(["echo $(", 'echo ")" "$(', "cat <("])("and the parser gets little of %s left open", (open) => {
    parsed.length = 0;
    const { gap } = trace(open.repeat(15_000));

    expect(gap).toBe("size");
    expect(parsed.reduce((sum, length) => sum + length, 0)).toBeLessThan(20_000);
  });

  test("and the parser gets few of the heredocs that a line leaves open", () => {
    parsed.length = 0;

    expect(trace("cat <<a ".repeat(20_000)).gap).toBe("size");
    expect(parsed[0]).toBeLessThanOrEqual(40_000);
  });

  test("and what lies beyond the bounds asks", () => {
    const lines = [nest("( ", " )")(100), `ls ${" ".repeat(LIMITS.characters)}; reboot`];
    const findings = lines.map(
      (command) => assessShell({ command }, { ...FACTS, sandboxed: true }).at(-1).finding,
    );

    expect(findings).toMatchObject(lines.map(() => ({ verdict: "ask", rule: "shell.unreadable" })));
  });

  test("and so is a ruling, however many parts ask and however long their paths", () => {
    const many = Array.from({ length: 3000 }, (_, place) => `tool${place} $A; other${place};`).join("");
    const rulings = [many, `cat ../{a,b,c}${"d".repeat(100_000)}`].map((line) => judgeLine(line));

    expect(rulings.map(({ judgement }) => judgement.verdict)).toEqual(["ask", "ask"]);
    for (const { judgement, grantable } of rulings)
      expect(JSON.stringify([judgement, grantable]).length).toBeLessThan(10_000);
  });

  test("but a long heredoc is within them", () => {
    const line = `cat > data.csv <<END\n${"one, two, three\n".repeat(10_000)}END`;
    expect(judgeLine(line, { sandboxed: true }).judgement.verdict).toBe("allow");
  });
});
