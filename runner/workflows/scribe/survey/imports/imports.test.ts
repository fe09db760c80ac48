import { describe, expect, it } from "vitest";
import { graphOf, stubs, surveyOf } from "../survey.fixture.ts";

describe("TypeScript and JavaScript", () => {
  const decoys = '// import "./no"\nconst text = `import "./no"`;\n';

  it.each(
    [
      ['import { a } from "./a.js";', "a.ts"],
      ['import type { A } from "./a";', "a.ts"],
      ['export * as b from "./b";', "b/index.tsx"],
      ['export { c } from "./c.mjs";', "c.mts"],
      ['const a = await import(/* lazy */ "./a"); // require("./no")', "a.ts"],
      ["function f() { return require(`./a`); }", "a.ts"],
      ['import a = require("./a");', "a.ts"],
      ['type A = import("./a").A;', "a.ts"],
      ['import "./a"; other.require("./no"); require(name);', "a.ts"],
      ['import "./a";\nfunction broken( {', "a.ts"],
      [`import "./a";\n${"if (a) b(); else\n".repeat(20_000)}c();`, "a.ts"],
      [
        `import "./a";\nx = ${"(\n".repeat(20_000)}1${")\n".repeat(20_000)};\n${"f(x);\n".repeat(3000)}`,
        "a.ts",
      ],
    ].map(([source, target]) => [source.slice(0, 60), source, target]),
  )("reads %j", async (_, source, target) => {
    const graph = await graphOf({ ...stubs("a.ts b/index.tsx c.mts no.ts"), "main.ts": decoys + source });
    expect(graph).toEqual({ "main.ts": [target] });
  });

  it("reads Flow, JSX and components", async () => {
    const graph = await graphOf({
      ...stubs("a.js no.js"),
      "flow.js": 'import typeof T from "./a";\nopaque type X = {| a: ?T |};',
      "jsx.js": 'import A from "./a";\nexport default <p>import "./no"</p>;',
      "view.vue": '<!-- <script>import "./no"</script> -->\n<script setup lang="ts">import "./a"</script>',
    });
    expect(graph).toEqual({ "flow.js": ["a.js"], "jsx.js": ["a.js"], "view.vue": ["a.js"] });
  });

  it("follows tsconfig paths, package imports and workspaces, in a checkout that was never installed", async () => {
    const graph = await graphOf({
      ...stubs("app/src/util.ts app/src/db/pool.ts lib/src/index.ts lib/src/parts/one.ts lib/src/no.ts"),
      "app/tsconfig.json":
        '{"extends": "@tsconfig/absent", /* ours */ "compilerOptions": {"paths": {"@/*": ["./src/*"]}},}',
      "app/package.json": '{"imports": {"#db/*": "./dist/db/*.js"}}',
      "app/src/main.ts":
        'import "@/util"; import "#db/pool"; import "@x/lib"; import "@x/lib/p/one"; import "no";',
      "lib/package.json":
        '{"name": "@x/lib", "exports": {".": {"import": "./dist/index.mjs"}, "./p/*": "./dist/parts/*.js"}}',
    });
    expect(graph).toEqual({
      "app/src/main.ts": [
        "app/src/db/pool.ts",
        "app/src/util.ts",
        "lib/src/index.ts",
        "lib/src/parts/one.ts",
      ],
    });
  });

  it("goes on without a tsconfig.json that is broken, and says so", async () => {
    const { imports, notices } = await surveyOf({
      "tsconfig.json": "{ nope",
      "a.ts": 'import "./b"',
      "b.ts": "x",
    });
    expect(imports).toEqual([["a.ts", "b.ts"]]);
    expect(notices).toEqual(["tsconfig.json is not valid, so imports through its paths are missing."]);
  });
});

describe("Python", () => {
  it.each([
    ["from . import near", "src/pkg/sub/near.py"],
    ["from .. import NAME", "src/pkg/__init__.py"],
    ["from ..top import *", "src/pkg/top.py"],
    ["from pkg import (\n  top as t,  # why\n)", "src/pkg/top.py"],
    ["import os, pkg.sub.near as n", "src/pkg/sub/near.py"],
    ["from space.inner import leaf", "src/space/inner/leaf.py"],
    ["def f():\n    pass\ndef g():\n    if x: from pkg \\\n import top\ndef h(): pass", "src/pkg/top.py"],
    ['import pkg.top\nTEXT = """\nimport pkg.no\ndef f(): pass\n"""', "src/pkg/top.py"],
    ["import near\nimport pkg.top\ndef broken(:", "src/pkg/top.py"],
  ])("reads %j", async (source, target) => {
    const graph = await graphOf({
      ...stubs(
        "src/pkg/__init__.py src/pkg/top.py src/pkg/no.py src/pkg/sub/near.py src/space/inner/leaf.py",
      ),
      "src/pkg/sub/main.py": `# import pkg.no\n${source}\n`,
    });
    expect(graph).toEqual({ "src/pkg/sub/main.py": [target] });
  });

  it("finds a script's neighbours, and other projects of the repository", async () => {
    const graph = await graphOf({
      ...stubs("tools/shared.py libs/core/src/core/api.py libs/core/setup.py"),
      "tools/run.py": "import shared, core.api",
    });
    expect(graph).toEqual({ "tools/run.py": ["libs/core/src/core/api.py", "tools/shared.py"] });
  });
});

describe("Go", () => {
  it("leads to the files that declare the names used, across modules", async () => {
    const graph = await graphOf({
      "go.mod": "module x.io/app\n",
      "main.go": `package main
        import ("x.io/app/store-v2"; k "x.io/kit"; _ "x.io/app/driver"; "x.io/apple")
        // store.Close()
        func main() { var s store.DB; k.Run(s, "store.Close", apple.Pie) }`,
      "store-v2/db.go": "package store\ntype DB struct{}",
      "store-v2/close.go": "package store\nfunc Close() {}",
      "driver/register.go": "package driver\nfunc init() {}",
      "driver/other.go": "package driver\nvar X = 1",
      "nested/go.mod": "module x.io/kit\n",
      "nested/run.go": "package kit\nvar (\n  Walk, Run = 1, 2\n)",
      "le/pie.go": "package apple\nvar Pie = 1",
    });
    expect(graph).toEqual({ "main.go": ["driver/register.go", "nested/run.go", "store-v2/db.go"] });
  });

  it("joins the files of one package, but not by locals, fields or methods of the same name", async () => {
    const graph = await graphOf({
      "a.go": "package p\nfunc A(limit int) { size := T{Name: limit}; size.Run(); _ = map[int]int{Key: 1} }",
      "t.go": "package p\ntype T struct{ Name int }",
      "key.go": "package p\nconst Key = 1",
      "no.go": "package p\nvar limit, size, Name, _ int\nfunc Run() {}",
      "gen.go": "//go:build ignore\npackage main\ntype T int",
    });
    expect(graph).toEqual({ "a.go": ["key.go", "t.go"] });
  });
});

describe("Rust", () => {
  it("follows mod, #[path], use trees and paths in the code", async () => {
    const graph = await graphOf({
      ...stubs(
        "src/a/inner.rs src/os/unix.rs src/b/deep.rs src/gated.rs src/either.rs src/no.rs",
        "pub fn f() {}",
      ),
      "Cargo.toml": '[package]\nname = "app"',
      "src/lib.rs": `mod a; mod c; mod b { pub mod deep; }
        #[path = "os/unix.rs"] /* why */ mod sys;
        cfg_net! { mod gated; }
        cfg_if! { if #[cfg(unix)] { mod either; } }
        #[cfg(test)] mod no;
        // mod no;
        const TEXT: &str = "mod no;";`,
      "src/a.rs": "mod inner; use super::{b::{deep::{self, f}}, sys as s};",
      "src/c/mod.rs": "pub(in crate::c) fn g() { use crate::gated::*; crate::a::inner::f(); self::g(); }",
    });
    expect(graph).toEqual({
      "src/lib.rs": [
        "src/a.rs",
        "src/b/deep.rs",
        "src/c/mod.rs",
        "src/either.rs",
        "src/gated.rs",
        "src/os/unix.rs",
      ],
      "src/a.rs": ["src/a/inner.rs", "src/b/deep.rs", "src/os/unix.rs"],
      "src/c/mod.rs": ["src/a/inner.rs", "src/gated.rs"],
    });
  });

  it("crosses to the crates that a package depends on, under their names in the code", async () => {
    const graph = await graphOf({
      ...stubs("core/src/net.rs util/lib.rs log/src/lib.rs app/src/lib.rs", "pub fn f() {}"),
      "app/Cargo.toml":
        '[package]\nname = "app"\n[dependencies]\nmy-core.path = "../core"\nu = { package = "util" }',
      "app/src/main.rs": "use ::my_core::net::f; use log::f; fn main() { u::f(); app::f(); }",
      "core/Cargo.toml": '[package]\nname = "my-core"',
      "core/src/lib.rs": "pub mod net;",
      "util/Cargo.toml": '[package]\nname = "util"\n[lib]\npath = "lib.rs"',
      "log/Cargo.toml": '[package]\nname = "log"',
    });
    expect(graph["app/src/main.rs"]).toEqual(["app/src/lib.rs", "core/src/net.rs", "util/lib.rs"]);
  });

  it("survives modules that declare each other", async () => {
    const graph = await graphOf({
      "lib.rs": "mod a;",
      "a.rs": '#[path = "lib.rs"] mod back; use crate::a::back::a;',
    });
    expect(graph).toEqual({ "lib.rs": ["a.rs"], "a.rs": ["lib.rs"] });
  });
});

describe.each([
  ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("files saved with %s", (_, save) => {
  it("have the same imports", async () => {
    const graph = await graphOf({
      ...stubs("b.ts b.py b.rs"),
      "a.ts": save('// café\nimport "./b";\n'),
      "a.py": save("# café\nimport b\n"),
      "lib.rs": save("// café\nmod b;\n"),
      "a.go": save("// café\npackage p\nvar A = B\n"),
      "b.go": "package p\nvar B = 1",
    });
    expect(graph).toEqual({ "a.go": ["b.go"], "a.py": ["b.py"], "a.ts": ["b.ts"], "lib.rs": ["b.rs"] });
  });
});
