import { Command } from "commander";
import { parse } from "unbash";
import { expect, test, vi } from "vitest";
import { COMMANDS } from "../../runner/cli/commands/table.ts";
import { buildProgram, withCommand } from "../../runner/cli/program.ts";
import { PAGES } from "./manual.ts";

/** Stands for a value: `ID`, `$TEAM_URL`. */
const PLACEHOLDER = /^[A-Z_]+$|\$/;

/** A sentence may name a command or a flag, and leave out what it takes. */
const LEFT_OUT = /missingArgument|optionMissingArgument|missingMandatoryOptionValue/;

// Whenever and wherever a command is defined, it gets no action, so that nothing here can run one.
const { action } = Command.prototype;
vi.spyOn(Command.prototype, "action").mockImplementation(function () {
  return action.call(this, nothing);
});

// Here, since loading them all is most of this file's time.
const EVERY_COMMAND = familyOf(await buildProgram(["completion"]));

test("every command in a shell block is accepted as it stands", async () => {
  const uses = PAGES.flatMap(({ path, blocks }) =>
    blocks
      .filter(({ language }) => language === "sh")
      .flatMap(({ code }) => usesIn(code).map((words) => ({ path, words }))),
  );

  expect(uses).not.toEqual([]);
  expect(await refused(uses)).toEqual([]);
});

test("every command that a sentence names exists, with those flags", async () => {
  const uses = PAGES.flatMap(({ path, spans }) =>
    spans
      .map((span) => (span.match(/^(\w+) [^=]*$/)?.[1] in COMMANDS ? `gatehouse ${span}` : span))
      .filter((span) => /\bgatehouse /.test(span))
      .flatMap((span) => usesIn(withoutOptionalParts(span)).map((words) => ({ path, words }))),
  );

  expect(uses).not.toEqual([]);
  expect((await refused(uses)).filter(({ code }) => !LEFT_OUT.test(code))).toEqual([]);
});

test("every flag in a table of flags exists", () => {
  const known = new Set(EVERY_COMMAND.flatMap(flagsOf));
  const named = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/^\| `-[^|]*/gm)]
      .flatMap(([cell]) => cell.match(/(?<=[` ])--?[a-zA-Z][\w-]*/g))
      .map((flag) => ({ path, flag })),
  );

  expect(named).not.toEqual([]);
  expect(named.filter(({ flag }) => !known.has(flag))).toEqual([]);
});

test("a command, a flag or a value that does not exist is found", async () => {
  const script = 'gatehouse tokens mint a; x=$(gatehouse run a --chek b) && gatehouse usage --by "week"';

  expect(await refused(usesIn(script).map((words) => ({ words })))).toHaveLength(3);
});

/** The arguments of each `gatehouse` in a script, however deep it lies. */
function usesIn(script) {
  const found = [];
  JSON.stringify(parse(script), (_, node) => {
    if (node?.type === "Command" && node.name?.value === "gatehouse")
      found.push(node.suffix.filter(({ type }) => type === "Word").map(({ value }) => value));
    return node;
  });
  return found;
}

/** Keeps the flags of `serve [--port N]`, and drops the `[RUN]` of `resume [RUN]`. */
function withoutOptionalParts(span) {
  return span.replace(/\[([^\]]*)\]/g, (_, inner) => (inner.startsWith("-") ? inner : ""));
}

/** Puts each use to the real command line. */
async function refused(uses) {
  const faults = [];
  for (const use of uses) {
    const words = withCommand(use.words);
    if (PLACEHOLDER.test(words[0])) continue;
    const program = await buildProgram(words);
    for (const command of familyOf(program))
      takePlaceholders(command.configureOutput({ writeOut: nothing, writeErr: nothing }));
    await program.parseAsync(words, { from: "user" }).catch(({ exitCode, code, message }) => {
      if (exitCode !== 0) faults.push({ ...use, code, message });
    });
  }
  return faults;
}

function takePlaceholders(command) {
  for (const input of [...command.options, ...command.registeredArguments]) {
    const read = input.parseArg?.bind(input);
    if (read) input.parseArg = (text, earlier) => (PLACEHOLDER.test(text) ? earlier : read(text, earlier));
  }
}

function nothing() {
  return undefined;
}

function familyOf(command) {
  return [command, ...command.commands.flatMap(familyOf)];
}

function flagsOf(command) {
  return command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ short, long }) => [short, long]);
}
