import { posix } from "node:path";
import { countOf } from "../../../../shared/figures.ts";
import { groupBy } from "../../../../shared/group-by.ts";
import type { Survey } from "./findings.ts";
import type { Manifest } from "./manifests.ts";

type Suggestion = Survey["suggestions"][number];

/** A dependency tells the kind of project, and that kind keeps a system under certain names. */
const KINDS: { name: string; needs: RegExp; named: RegExp }[] = [
  {
    name: "HTTP API",
    needs:
      /^(?:express|fastify|hono|koa|@nestjs\/core|django|flask|fastapi|rails|axum|actix-web|rocket)$|\/(?:gin|echo|chi|mux|fiber)(?:\/v\d+)?$/i,
    named: /^(?:api|routes?|routers?|controllers?|handlers?|endpoints?|middlewares?|views|urls)$/,
  },
  {
    name: "User interface",
    needs: /^(?:react|preact|vue|svelte|solid-js|next|@angular\/core)$/,
    named: /^(?:components|pages|screens|layouts|ui)$/,
  },
  {
    name: "Storage",
    needs:
      /^(?:drizzle-orm|@prisma\/client|typeorm|sequelize|mongoose|knex|pg|django|sqlalchemy|rails|diesel|sqlx|rusqlite)$|\/(?:gorm|sqlx|pgx|bbolt)(?:\/v\d+)?$/i,
    named: /^(?:db|database|models|migrations|repositories|storage|store)$/,
  },
  {
    name: "Command line",
    needs: /^(?:commander|yargs|cac|click|typer|clap|thor)$|\/(?:cobra|kingpin|urfave\/cli)(?:\/v\d+)?$/,
    named: /^(?:cli|cmd|commands|bin)$/,
  },
  {
    name: "Background jobs",
    needs: /^(?:bullmq|bull|celery|rq|dramatiq|sidekiq)$|\/asynq$/,
    named: /^(?:jobs|tasks|workers|queues?)$/,
  },
];

const MOST_PARTS = 24;
const MOST_PATHS = 12;
/** A folder with more of the files than this is likelier to hold several systems than to be one. */
const LARGEST_SHARE = 0.35;

/** First the parts of the layout, largest first, which never overlap. Then what the dependencies hint at. */
export function suggestSystems(significant: string[], manifests: Manifest[]): Suggestion[] {
  const parts = divide(".", significant, Math.max(significant.length * LARGEST_SHARE, 12))
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_PARTS)
    .map(({ folder, paths, size }) => {
      const name = manifests.find((manifest) => manifest.folder === folder && manifest.name)?.name;
      const what =
        paths[0] !== folder
          ? "Directly in this folder"
          : name
            ? `The package ${name}`
            : "A folder of its own";
      return {
        name: folder === "." ? "top level" : folder,
        why: `${what}: ${countOf(size, "source file")}`,
        paths,
      };
    });
  return [
    ...parts,
    ...byKind(
      significant,
      manifests.flatMap(({ dependencies }) => dependencies),
    ),
  ];
}

function divide(
  folder: string,
  files: string[],
  largest: number,
): { folder: string; paths: string[]; size: number }[] {
  const start = folder === "." ? 0 : folder.length + 1;
  const children = groupBy(files, (path) =>
    path.includes("/", start) ? path.slice(0, path.indexOf("/", start)) : undefined,
  );
  if (folder !== "." && (files.length <= largest || children.size === 0))
    return [{ folder, paths: [folder], size: files.length }];
  const loose = files.filter((path) => posix.dirname(path) === folder);
  return [
    ...(loose.length > 0 ? [{ folder, paths: loose, size: loose.length }] : []),
    ...[...children].flatMap(([child, inside]) => divide(child, inside, largest)),
  ];
}

function byKind(significant: string[], dependencies: string[]): Suggestion[] {
  return KINDS.flatMap(({ name, needs, named }) => {
    const dependency = dependencies.find((found) => needs.test(found));
    if (!dependency) return [];
    const places = [...groupBy(significant, (path) => upToName(path, named))].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    const paths = places
      .slice(0, MOST_PATHS)
      .map(([path]) => path)
      .sort();
    return paths.length > 0 ? { name, why: `The project depends on ${dependency}`, paths } : [];
  });
}

function upToName(path: string, named: RegExp): string | undefined {
  const steps = path.split("/");
  const at = steps.findIndex((step) => named.test(step.replace(/\.\w+$/, "")));
  return at < 0 ? undefined : steps.slice(0, at + 1).join("/");
}
