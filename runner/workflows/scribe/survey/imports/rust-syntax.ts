import { fieldText, type Grammar, type Node, present } from "./grammar.ts";

/** What a file, or a module written inside one, says. Whatever only tests compile is passed over. */
export interface Items {
  modules: ModuleItem[];
  /** From `use`, and paths written out in the code, as their segments. */
  paths: string[][];
}

export interface ModuleItem {
  name: string;
  /** From `#[path]`. With `cfg_attr` there can be one for each platform. */
  locations: string[];
  body?: Items;
}

const ONLY_IN_TESTS = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\])/;
const WITH_PATHS = [
  "use_declaration",
  "extern_crate_declaration",
  "scoped_identifier",
  "scoped_type_identifier",
  "visibility_modifier",
];

export function parseItems(grammar: Grammar, text: string): Items {
  return grammar.parse(text, (root) => itemsIn(grammar, root));
}

function itemsIn(grammar: Grammar, container: Node): Items {
  const parts: Items[] = [];
  let attributes: string[] = [];
  for (const node of present(container.namedChildren)) {
    if (node.type === "attribute_item") attributes.push(node.text);
    else if (!node.type.endsWith("comment")) {
      if (!attributes.some((attribute) => ONLY_IN_TESTS.test(attribute)))
        parts.push(...readItem(grammar, node, attributes));
      attributes = [];
    }
  }
  return { modules: parts.flatMap(({ modules }) => modules), paths: parts.flatMap(({ paths }) => paths) };
}

function readItem(grammar: Grammar, node: Node, attributes: string[]): Items[] {
  if (node.type === "ERROR") return [itemsIn(grammar, node)];
  if (node.type === "mod_item") {
    const body = node.childForFieldName("body");
    const locations = attributes.flatMap((attribute) => /\bpath\s*=\s*"([^"]+)"/.exec(attribute)?.[1] ?? []);
    const name = plain(fieldText(node, "name") ?? "");
    return [{ modules: [{ name, locations, body: body ? itemsIn(grammar, body) : undefined }], paths: [] }];
  }
  const wrapped =
    node.type === "macro_invocation" ? wrappedBy(node).map((text) => parseItems(grammar, text)) : [];
  return [{ modules: [], paths: pathsIn(node) }, ...wrapped];
}

/** Crates wrap whole items in macros that switch features, and a macro's arguments are not parsed. */
function wrappedBy(macro: Node): string[] {
  const tokens = present(macro.namedChildren).filter(({ type }) => type === "token_tree");
  const hasBranches = /cfg_(?:if|select)$/.test(fieldText(macro, "macro") ?? "");
  const blocks = hasBranches ? tokens.flatMap(({ namedChildren }) => present(namedChildren)) : tokens;
  return blocks
    .map(({ text }) => text)
    .filter((text) => text.startsWith("{") && /\b(?:mod|use)\s|::/.test(text))
    .map((text) => text.slice(1, -1));
}

function pathsIn(item: Node): string[][] {
  let end = 0;
  return present(item.descendantsOfType(WITH_PATHS)).flatMap((node) => {
    // The start of a path is a path too.
    if (node.startIndex < end) return [];
    end = node.endIndex;
    if (node.type === "use_declaration") return expand(node.childForFieldName("argument"));
    if (node.type === "extern_crate_declaration") return expand(node.childForFieldName("name"));
    return node.type === "visibility_modifier" ? [] : expand(node);
  });
}

/** `a::{b, c::*}` is `a::b` and `a::c`. */
function expand(tree: Node | null): string[][] {
  if (!tree) return [[]];
  switch (tree.type) {
    case "use_list":
      return present(tree.namedChildren)
        .filter(({ type }) => !type.endsWith("comment"))
        .flatMap(expand);
    case "scoped_use_list": {
      const [prefix = []] = expand(tree.childForFieldName("path"));
      return expand(tree.childForFieldName("list")).map((rest) => [...prefix, ...rest]);
    }
    case "use_as_clause":
    case "use_wildcard":
      return expand(tree.firstNamedChild);
    default:
      return [tree.text.split("::").map(plain)];
  }
}

function plain(name: string): string {
  return name.trim().replace(/^r#/, "");
}
