import { createRequire } from "node:module";
import treeSitter, { type Node, type Query } from "@vscode/tree-sitter-wasm";

export type { Node };

export interface Grammar {
  /** Mistakes in the text cost only the nodes around them. No node may be kept after `use` returns. */
  parse<Result>(text: string, use: (root: Node) => Result): Result;
  query(source: string): Query;
}

let started: Promise<void> | undefined;

export async function loadGrammar(name: "go" | "python" | "rust" | "tsx" | "typescript"): Promise<Grammar> {
  started ??= treeSitter.Parser.init();
  await started;
  const file = createRequire(import.meta.url).resolve(
    `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
  );
  const language = await treeSitter.Language.load(file);
  const parser = new treeSitter.Parser().setLanguage(language);
  return {
    parse(text, use) {
      const tree = parser.parse(text);
      if (!tree) throw new Error(`The ${name} parser gave no tree. Install Gatehouse again.`);
      try {
        return use(tree.rootNode);
      } finally {
        tree.delete();
      }
    },
    query: (source) => new treeSitter.Query(language, source),
  };
}

export function present(nodes: (Node | null)[]): Node[] {
  return nodes.filter((node) => node !== null);
}

export function fieldText(node: Node, field: string): string | undefined {
  return node.childForFieldName(field)?.text;
}
