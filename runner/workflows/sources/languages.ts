import { posix } from "node:path";

const EXTENSIONS: Record<string, string> = {
  Assembly: "asm s",
  Astro: "astro",
  C: "c h",
  "C#": "cs",
  "C++": "cc cpp cxx hh hpp hxx",
  Clojure: "clj cljs cljc",
  COBOL: "cob cbl",
  Crystal: "cr",
  CUDA: "cu cuh",
  Cython: "pyx pxd",
  Dart: "dart",
  Elixir: "ex exs",
  Elm: "elm",
  Erlang: "erl hrl",
  "F#": "fs fsx",
  Fortran: "f f90 f95",
  Gleam: "gleam",
  Go: "go",
  GraphQL: "graphql gql",
  Groovy: "groovy",
  Haskell: "hs",
  Java: "java",
  JavaScript: "js jsx mjs cjs",
  Julia: "jl",
  Kotlin: "kt",
  Lex: "l",
  Lisp: "lisp el scm rkt",
  Lua: "lua",
  Nim: "nim",
  "Objective-C": "m mm",
  OCaml: "ml mli",
  Pascal: "pas",
  Perl: "pl pm",
  PHP: "php",
  PowerShell: "ps1 psm1",
  "Protocol Buffers": "proto",
  Python: "py",
  R: "r",
  Ruby: "rb rake",
  Rust: "rs",
  Scala: "scala",
  Shell: "sh bash zsh fish",
  Solidity: "sol",
  SQL: "sql",
  Svelte: "svelte",
  Swift: "swift",
  Terraform: "tf",
  TypeScript: "ts tsx mts cts",
  Verilog: "v sv",
  VHDL: "vhd vhdl",
  "Vim script": "vim",
  "Visual Basic": "vb",
  Vue: "vue",
  Yacc: "y",
  Zig: "zig",
};

const INTERPRETERS: Record<string, string> = {
  JavaScript: "node",
  Perl: "perl",
  PHP: "php",
  Python: "python",
  Ruby: "ruby",
  Shell: "sh bash dash zsh",
};

const BY_EXTENSION = byWord(EXTENSIONS);
const BY_INTERPRETER = byWord(INTERPRETERS);

export function languageByName(path: string): string | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** For a script with no extension. */
export function languageByShebang(text: string): string | undefined {
  return BY_INTERPRETER.get(/^#! ?\S*\/(?:env +(?:-S +)?)?([a-z]+)/.exec(text)?.[1] ?? "");
}

export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

/** Turns a table of names and their words inside out. */
export function byWord(table: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([name, words]) => words.split(/\s+/).map((word) => [word, name])),
  );
}
