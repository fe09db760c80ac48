import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { PAGES, ROOT } from "./manual.ts";

test("every relative link leads to a file, and to a heading that it has", () => {
  const links = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, target]) => ({ path, target })),
  );
  const broken = links.filter(({ path, target }) => {
    const [file, anchor] = target.split("#");
    const destination = file ? join(dirname(path), file) : path;
    return anchor ? !anchorsOf(destination).includes(anchor) : !existsSync(join(ROOT, destination));
  });

  expect(links).not.toEqual([]);
  expect(broken).toEqual([]);
});

test("every path of the source that is named exists", () => {
  const paths = PAGES.flatMap(({ path, spans }) =>
    spans
      .filter((span) => /^(runner|worker|shared|evals)\/[\w./-]*$/.test(span))
      .map((span) => ({ path, span })),
  );

  expect(paths).not.toEqual([]);
  expect(paths.filter(({ span }) => !existsSync(join(ROOT, span)))).toEqual([]);
});

/** As GitHub makes them. */
function anchorsOf(path) {
  const { prose = "" } = PAGES.find((page) => page.path === path) ?? {};
  return [...prose.matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
