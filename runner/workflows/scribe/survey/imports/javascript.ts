import { parseSync } from "oxc-parser";
import type { Manifest } from "../manifests.ts";
import type { Repository } from "../repository.ts";
import { type Grammar, loadGrammar, type Node, present } from "./grammar.ts";
import { createResolver } from "./javascript-resolver.ts";
import type { ImportReader } from "./readers.ts";

/** Oxc's list of a module's imports lacks these, and types that are imported in place. */
const HAS_CALLS = /\b(?:require|import)\s*\(/;
const DEEPEST_NESTING = 500;

/** Each may start another level, as in a chain of `else if`, of `?:` or of methods. */
const NESTS = /[-+*~!?:=<.(]|\b(?:new|await|yield|typeof|void|delete|do|keyof)\b/g;
const LONGEST_CHAIN = 4000;

export async function createReader(repository: Repository, manifests: Manifest[]): Promise<ImportReader> {
  const [typescript, tsx] = [await loadGrammar("typescript"), await loadGrammar("tsx")];
  const resolve = createResolver(repository, manifests);

  /** Oxc is much faster, but gives up at a mistake or at Flow's types, where tree-sitter goes on. */
  function specifiersIn(code: string, lang: "ts" | "tsx"): string[] {
    const parsed =
      HAS_CALLS.test(code) || nestsTooDeep(code) ? undefined : parseSync("source", code, { lang });
    if (!parsed || parsed.errors.length > 0) return specifiersInTree(lang === "ts" ? typescript : tsx, code);
    const { staticImports, staticExports } = parsed.module;
    return [...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
      ({ moduleRequest }) => moduleRequest?.value ?? [],
    );
  }

  return (path, text) => {
    const code = /\.(?:vue|svelte)$/.test(path) ? scriptsOf(text) : text;
    const specifiers = specifiersIn(code, /\.(?:[cm]?ts|vue|svelte)$/.test(path) ? "ts" : "tsx");
    return [...new Set(specifiers)].flatMap((specifier) => resolve(path, specifier) ?? []);
  };
}

/** Oxc recurses, and an overflow of its stack would end the process. */
function nestsTooDeep(code: string): boolean {
  if ((code.match(NESTS)?.length ?? 0) > LONGEST_CHAIN) return true;
  let depth = 0;
  for (const bracket of code.replace(/[^()[\]{}]+/g, "")) {
    depth = "([{".includes(bracket) ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > DEEPEST_NESTING) return true;
  }
  return false;
}

function specifiersInTree(grammar: Grammar, code: string): string[] {
  return grammar.parse(code, (root) =>
    present(
      root.descendantsOfType([
        "import_statement",
        "export_statement",
        "import_require_clause",
        "call_expression",
      ]),
    ).flatMap((node) => {
      const source =
        node.type === "call_expression" ? importedByCall(node) : node.childForFieldName("source");
      return source && /string$/.test(source.type) ? source.text.slice(1, -1) : [];
    }),
  );
}

function importedByCall(call: Node): Node | undefined {
  const callee = call.childForFieldName("function")?.text;
  if (callee !== "require" && callee !== "import") return undefined;
  return present(call.childForFieldName("arguments")?.namedChildren ?? []).find(
    ({ type }) => type !== "comment",
  );
}

function scriptsOf(component: string): string {
  return [
    ...component.matchAll(
      /<!--[\s\S]*?(?:-->|$)|<script\b(?:"[^"]*"|[^">]){0,2000}>([\s\S]*?)(?:<\/script>|$)/g,
    ),
  ]
    .map(([, script = ""]) => script)
    .join("\n");
}
