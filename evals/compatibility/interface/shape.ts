/** One place in a JSON value. A type is such as `string`, or a fixed value such as `'ok'` or `3`. */
export interface Field {
  types: string[];
  /** Wherever its parent is there. */
  required: boolean;
}

/** Fields by path: `$.data[].id`, `$.*` for any key, and `$(type=text).text` in one member of a union. */
export type Shape = Map<string, Field>;

const TAGS = ["type", "kind"];

/** Flattens a JSON Schema, so that moving or renaming its parts changes nothing. `root` has what it refers to. */
export function shapeOf(schema, root = schema): Shape {
  const resolve = (node) =>
    node.$ref
      ?.split("/")
      .slice(1)
      .reduce((part, key) => part[key], root) ?? node;

  function visit(given, path: string, required: boolean, above: object[]): Shape {
    const node = resolve(given);
    if (above.includes(node)) return new Map([[path, { types: ["any"], required }]]);
    const into = (part, at: string, isRequired: boolean) => visit(part, at, isRequired, [...above, node]);
    const { allOf, ...own } = node;
    if (allOf)
      return merge(
        [own, ...allOf].map((part) => into(part, path, required)),
        "all",
      );
    const members = node.anyOf ?? node.oneOf;
    if (members) {
      const shapes = members.flatMap((member) => {
        const tags = tagsOf(resolve(member));
        if (tags.length === 0) return into(member, path, required);
        return tags.map((tag) =>
          into(member, `${path}(${tag})`, false).set(path, { types: ["object"], required }),
        );
      });
      return merge(shapes, "any");
    }
    const children = Object.entries(node.properties ?? {}).map(([key, child]) =>
      into(child, `${path}.${key}`, node.required?.includes(key) ?? false),
    );
    if (node.items) children.push(into(node.items, `${path}[]`, false));
    if (Object.keys(node.additionalProperties ?? {}).length > 0)
      children.push(into(node.additionalProperties, `${path}.*`, false));
    return new Map([[path, { types: typesOf(node), required }], ...children.flatMap((child) => [...child])]);
  }
  return visit(schema, "$", true, []);
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("."));
}

function typesOf(node): string[] {
  const values = "const" in node ? [node.const] : node.enum;
  return (
    values?.map((value) => (typeof value === "string" ? `'${value}'` : String(value))) ??
    [node.type ?? "any"].flat()
  );
}

function tagsOf({ properties = {} }): string[] {
  return TAGS.flatMap((tag) =>
    [properties[tag]?.const ?? properties[tag]?.enum ?? []].flat().map((value) => `${tag}=${value}`),
  );
}

/** Where a value fits any one of the shapes, a field is required only if each that has its parent requires it. */
function merge(shapes: Shape[], fits: "all" | "any"): Shape {
  const paths = new Set(shapes.flatMap((shape) => [...shape.keys()]));
  return new Map(
    [...paths].map((path) => {
      const peers = shapes.filter(
        (shape) => shape.has(path) || shape.get(parentOf(path))?.types.includes("object"),
      );
      const requires = (shape: Shape) => shape.get(path)?.required ?? false;
      const types = [...new Set(peers.flatMap((shape) => shape.get(path)?.types ?? []))];
      if (fits === "any") return [path, { types, required: peers.every(requires) }];
      const named = types.filter((type) => type !== "any");
      return [path, { types: named.length > 0 ? named : types, required: peers.some(requires) }];
    }),
  );
}
