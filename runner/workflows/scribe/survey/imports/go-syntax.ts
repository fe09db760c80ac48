import { fieldText, loadGrammar, type Node, present } from "./grammar.ts";

export interface GoFile {
  packageName: string;
  imports: { path: string; alias?: string }[];
  /** At the top level. Methods are not among them. */
  declared: Set<string>;
  /** Names that it uses and does not declare, and each `package.Name`. */
  used: Set<string>;
}

const NAMES = `
  [(identifier) (type_identifier)] @name
  [(selector_expression operand: (identifier)) (qualified_type)] @qualified
  (qualified_type name: (_) @skipped)
  (keyed_element key: (literal_element (identifier) @key))
  (parameter_declaration (identifier) @local)
  (variadic_parameter_declaration (identifier) @local)
  (type_parameter_declaration (identifier) @local)
  (var_spec (identifier) @local)
  (const_spec (identifier) @local)
  (type_spec name: (_) @local)
  (short_var_declaration left: (expression_list (identifier) @local))
  (range_clause left: (expression_list (identifier) @local))
  (receive_statement left: (expression_list (identifier) @local))
  (type_switch_statement alias: (expression_list (identifier) @local))`;

export async function loadGoParser(): Promise<(text: string) => GoFile> {
  const grammar = await loadGrammar("go");
  const names = grammar.query(NAMES);

  /** A local name hides the package's throughout its declaration, which errs toward fewer edges. */
  function usedIn(declaration: Node): string[] {
    const captures = names.captures(declaration);
    const all = (kind: string): Node[] =>
      captures.filter(({ name }) => name === kind).map(({ node }) => node);
    const locals = new Set(all("local").map(({ text }) => text));
    const skipped = new Set([...all("skipped"), ...all("key").filter(isFieldName)].map(({ id }) => id));
    const bare = all("name")
      .filter(({ id }) => !skipped.has(id))
      .map(({ text }) => text);
    return [
      ...bare.filter((name) => !locals.has(name)),
      ...all("qualified").map(({ text }) => text.replace(/\s/g, "")),
    ];
  }

  return (text) =>
    grammar.parse(text, (root) => {
      const top = present(root.namedChildren).filter(({ type }) => type !== "comment");
      const declared = new Set(top.flatMap(declaredBy));
      const specs = top
        .filter(({ type }) => type === "import_declaration")
        .flatMap((node) => present(node.descendantsOfType("import_spec")));
      return {
        packageName: top.find(({ type }) => type === "package_clause")?.firstNamedChild?.text ?? "",
        imports: specs.map((spec) => ({
          path: fieldText(spec, "path")?.slice(1, -1) ?? "",
          alias: fieldText(spec, "name"),
        })),
        declared,
        used: new Set(top.flatMap(usedIn).filter((name) => name !== "_" && !declared.has(name))),
      };
    });
}

function declaredBy(node: Node): string[] {
  if (/^(?:(?:type|var|const)_declaration|var_spec_list)$/.test(node.type))
    return present(node.namedChildren).flatMap(declaredBy);
  if (node.type === "method_declaration") return [];
  return present(node.childrenForFieldName("name")).map(({ text }) => text);
}

/** In `T{Key: 1}` the key is a field, unless T is written as a map, an array or a slice. */
function isFieldName(key: Node): boolean {
  const type = key.parent?.parent?.parent?.parent?.childForFieldName("type")?.type ?? "";
  return !/(?:map|array|slice)_type$/.test(type);
}
