import { posix } from "node:path";
import type { Repository } from "../repository.ts";
import type { Grammar } from "./grammar.ts";
import { type Items, type ModuleItem, parseItems } from "./rust-syntax.ts";

export interface Module {
  name: string;
  file: string;
  parent?: Module;
  children: Module[];
  paths: string[][];
}

interface Place extends Pick<Module, "name" | "file" | "parent"> {
  /** Where the files of its modules are. */
  folder: string;
}

export interface ModuleTree {
  /** The file's own module, then those written inside it. A file that nothing has declared becomes a root. */
  modulesIn(file: string): Module[];
}

export function createModuleTree({ files, read }: Repository, grammar: Grammar): ModuleTree {
  const byFile = new Map<string, Module[]>();

  /** A file that is declared twice keeps its first place, which also ends a circle of `#[path]`. */
  function mountFile(place: Place): Module {
    return byFile.get(place.file)?.[0] ?? mount(place, parseItems(grammar, read(place.file) ?? ""));
  }

  function mount({ folder, ...place }: Place, { modules, paths }: Items): Module {
    const module: Module = { ...place, children: [], paths };
    byFile.set(place.file, [...(byFile.get(place.file) ?? []), module]);
    module.children = modules.flatMap((item) => mountChild(module, folder, item));
    return module;
  }

  function mountChild(parent: Module, folder: string, { name, locations, body }: ModuleItem): Module[] {
    if (body)
      return [
        mount({ name, parent, file: parent.file, folder: posix.join(folder, locations[0] ?? name) }, body),
      ];
    const isInline = parent.parent?.file === parent.file;
    const stated = locations.map((location) =>
      posix.join(isInline ? folder : posix.dirname(parent.file), location),
    );
    const inner = posix.join(folder, name);
    const places =
      stated.length > 0
        ? stated.map((file) => ({ file, folder: posix.dirname(file) }))
        : [`${inner}.rs`, `${inner}/mod.rs`].map((file) => ({ file, folder: inner }));
    return places.filter(({ file }) => files.has(file)).map((place) => mountFile({ ...place, name, parent }));
  }

  return {
    modulesIn(file) {
      if (files.has(file)) mountFile({ name: "", file, folder: posix.dirname(file) });
      return byFile.get(file) ?? [];
    },
  };
}
