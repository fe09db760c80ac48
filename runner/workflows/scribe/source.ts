import { join, relative } from "node:path";
import { maskKeepingLines } from "../../../shared/mask.ts";
import { ToolError } from "../../loop/tool.ts";
import { ripgrep } from "../../tools/search/ripgrep.ts";
import { projectAt } from "../../verify/project.ts";
import type { Survey } from "./survey/findings.ts";
import { UNOPENED } from "./survey/repository.ts";

/** The repository as it was surveyed. Only the files that the survey may open can be read, whatever path a note holds. */
export class Source {
  readonly root: string;
  readonly survey: Survey;
  readonly significant: ReadonlySet<string>;
  readonly #citable: ReadonlySet<string>;
  readonly #lines = new Map<string, string[]>();

  /** `own` are the guide and its notes, which are no evidence of anything. */
  constructor(root: string, survey: Survey, own: readonly string[]) {
    this.root = root;
    this.survey = survey;
    this.significant = new Set(survey.significant);
    const others = Object.entries(survey.left_out).flatMap(([reason, paths]) =>
      UNOPENED.some((each) => each === reason) ? [] : paths,
    );
    const all = [...survey.significant, ...others];
    this.#citable = new Set(all.filter((path) => !own.includes(join(root, path))));
  }

  has(path: string): boolean {
    return this.#citable.has(path);
  }

  /** A model's spelling of a path, as the survey has it. */
  spell(path: string): string {
    return relative(this.root, path.startsWith("/") ? path : join(this.root, path));
  }

  /** With secrets masked, as a model is shown them, since cited lines are committed. */
  linesOf(path: string): string[] {
    const known = this.#lines.get(path);
    if (known) return known;
    const text = this.has(path) ? maskKeepingLines(projectAt(this.root).text(path)) : "";
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    this.#lines.set(path, lines);
    return lines;
  }

  /** The first match, as `path:line:text`. A search that cannot be finished shows nothing, and throws. */
  async search(pattern: string, under: string): Promise<string | undefined> {
    const isUnder = (path: string): boolean => under === "" || `${path}/`.startsWith(`${under}/`);
    if (pattern === "" || pattern.includes("\0")) throw new ToolError("Give a regular expression.");
    if (![...this.#citable].some(isUnder)) throw new ToolError(`There are no files under ${under}.`);
    let found: string | undefined;
    const query = {
      pattern,
      glob: undefined,
      target: join(this.root, under),
      signal: new AbortController().signal,
    };
    const trouble = await ripgrep(query, ({ file, match }) => {
      const path = relative(this.root, file);
      if (this.has(path) && isUnder(path)) found = `${path}:${match}`;
      return found ? "enough" : "more";
    });
    if (found === undefined && trouble !== undefined) throw new ToolError(trouble);
    return found;
  }
}
