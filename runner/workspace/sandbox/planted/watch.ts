import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import * as z from "zod";
import { formatCount } from "../../../../shared/figures.ts";
import { nameSome } from "../../../../shared/some-of.ts";
import { markOf, ownMark, pidOf } from "../../../machine/processes.ts";
import { writeAtomically } from "../../atomic-write.ts";
import { isInside } from "../../bounds.ts";
import { MOST_FOLDERS_REVISITED } from "../../folders.ts";
import { hostProgram } from "../../programs.ts";
import { fromRawPath, type RawPath, toRawPath } from "../../raw-path.ts";
import { listSettings } from "./git-config.ts";
import { ControlFile, type Inventory, type Scope, takeInventory } from "./inventory.ts";
import { findPlants, type Plant } from "./judge.ts";
import { setAside } from "./set-aside.ts";

export interface WatchOptions {
  /** The workspace, and then a linked worktree's git directory. */
  roots: string[];
  /** Other folders that commands can write to. */
  unwatched: string[];
  /** The state folder. */
  home: string;
  /** Tells this workspace from others. */
  key: string;
  notify(text: string): void;
}

/** The control files as they were before commands ran in the sandbox. */
const Baseline = z.object({
  roots: z.array(z.string()),
  named: z.array(z.string()),
  files: z.array(z.tuple([z.string(), ControlFile])),
});
type Baseline = z.infer<typeof Baseline>;

const MOST_NAMED = 8;
const CAPPED = `This folder is huge. The sandbox looks through all of it before the first command and when the run ends, and between commands through its first ${formatCount(MOST_FOLDERS_REVISITED)} folders. A run is quicker in a project's own folder.`;

/** Finds what sandboxed commands left for git or Gatehouse to run outside, and sets it aside. */
export class PlantWatch {
  readonly #options: WatchOptions;
  readonly #workspace: string;
  readonly #git: string;
  /** The baseline is saved here, so that the next run can sweep for one that was killed. */
  readonly #record: string;
  #baseline: Promise<Baseline> | undefined;
  #hasSaidCapped = false;

  constructor(options: WatchOptions) {
    this.#options = options;
    this.#workspace = options.roots[0] ?? "";
    this.#git = hostProgram("git", this.#workspace);
    this.#record = join(options.home, "baselines", options.key, `${ownMark()}-${randomUUID()}.json`);
  }

  /** Call before each command in the sandbox. */
  async begin(): Promise<void> {
    this.#baseline ??= this.#takeBaseline().catch((error: unknown) => {
      // No command has run, and the disk may have room by the next.
      this.#baseline = undefined;
      throw error;
    });
    await this.#baseline;
  }

  /** Whether the next sweep could take a change to this file for a plant. */
  async covers(path: string): Promise<boolean> {
    const baseline = await this.#baseline;
    if (!baseline) return false;
    const places = [...baseline.named, ...baseline.roots.slice(1)];
    const isNamed = places.some((place) => isInside(place, toRawPath(path)));
    return isNamed || /(?:^|\/)\.(?:git|gatehouse)(?:\/|$)/i.test(relative(this.#workspace, path));
  }

  /** Call once nothing runs in the sandbox. What changes from here to the next `begin` is trusted. */
  async sweep(): Promise<void> {
    if (!this.#baseline) return;
    await this.#sweep(await this.#baseline);
    this.#baseline = undefined;
    rmSync(this.#record, { force: true });
  }

  /** A quicker sweep for between commands, since the user may run git before the run ends. Nothing may run inside. */
  async glance(): Promise<void> {
    if (this.#baseline) await this.#sweep(await this.#baseline, { isHasty: true });
  }

  async sweepAfterCrash(): Promise<void> {
    const folder = dirname(this.#record);
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (!name.endsWith(".json") || isOwnerAlive(name)) continue;
      const record = join(folder, name);
      await this.#sweep(Baseline.parse(JSON.parse(readFileSync(record, "utf8"))));
      rmSync(record, { force: true });
    }
  }

  async #takeBaseline(): Promise<Baseline> {
    const roots = this.#options.roots.map(toRawPath);
    const plain = this.#inventory({ roots, named: [] });
    const named = await namedPaths(plain, this.#git, toRawPath(this.#workspace));
    const { files } = named.length > 0 ? this.#inventory({ roots, named }) : plain;
    const baseline = { roots, named, files: [...files] };
    mkdirSync(dirname(this.#record), { recursive: true, mode: 0o700 });
    await writeAtomically(this.#record, Buffer.from(JSON.stringify(baseline)));
    return baseline;
  }

  async #sweep(baseline: Baseline, pace: Pick<Scope, "isHasty"> = {}): Promise<void> {
    const { home, unwatched } = this.#options;
    const now = this.#inventory({ ...baseline, ...pace });
    if (now.isCapped && !this.#hasSaidCapped) this.#options.notify(CAPPED);
    this.#hasSaidCapped ||= now.isCapped;
    const plants = await findPlants({
      before: new Map(baseline.files),
      now,
      unwatched: unwatched.map(toRawPath),
      git: this.#git,
    });
    if (plants.length === 0) return;
    mkdirSync(join(home, "set-aside"), { recursive: true, mode: 0o700 });
    this.#setAside(plants, mkdtempSync(join(home, "set-aside", `${new Date().toISOString().slice(0, 10)}-`)));
  }

  #setAside(plants: Plant[], folder: string): void {
    const names = plants.map((plant) => {
      const name = relative(toRawPath(this.#workspace), plant.path);
      setAside(plant, join(toRawPath(folder), name.replace(/^(?:\.\.\/)+/, "outside/")));
      return (
        fromRawPath(name) + (plant.keys.length > 0 ? ` (${plant.keys.slice(0, MOST_NAMED).join(", ")})` : "")
      );
    });
    this.#options.notify(
      `Set aside, because it changed while the sandbox was in use and could run outside it: ${nameSome(names, MOST_NAMED)}. It is kept in ${folder}`,
    );
  }

  #inventory(scope: Omit<Scope, "skipped">): Inventory {
    return takeInventory({ ...scope, skipped: toRawPath(this.#options.home) });
  }
}

/** The folders of hooks, and the included files, that the repositories' own configs name. */
async function namedPaths({ files }: Inventory, git: string, workspace: RawPath): Promise<RawPath[]> {
  const named: RawPath[] = [];
  for (const [path, { role, content }] of files) {
    if (role !== "config" || !/hookspath|include/i.test(content)) continue;
    const top = isInside(workspace, path) ? dirname(dirname(path)) : workspace;
    for (const { key, value } of (await listSettings(git, content)) ?? []) {
      if (/^include(?:if\..+)?\.path$/.test(key)) named.push(resolve(dirname(path), value));
      // Husky's hooks are in .husky/_, and hand over to the scripts above them.
      if (key === "core.hookspath" && value)
        named.push(resolve(top, value), resolve(top, value.replace(/\/_$/, "")));
    }
  }
  return named;
}

/** By more than the pid, which in a container is often the same for every run. */
function isOwnerAlive(record: string): boolean {
  const mark = markOf(pidOf(record));
  return mark !== undefined && record.startsWith(`${mark}-`);
}
