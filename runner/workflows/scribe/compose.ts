import { ruleOn } from "./challenge/arbiter.ts";
import { doubtsAbout } from "./challenge/critic.ts";
import type { Desk } from "./desk.ts";
import { newFactId } from "./notes/notebook.ts";
import type { Notes, Section } from "./notes/schema.ts";
import { basisOf, type Outline, outlinesOf } from "./write/sections.ts";
import { correctSection, writeSection } from "./write/write.ts";

/** Takes each section through writing, challenge, rulings and correction. Each step is saved, and never done twice. */
export async function compose(desk: Desk): Promise<void> {
  const { notebook, source } = desk;
  const outlines = outlinesOf(notebook.notes, source.survey);
  await notebook.change((draft) => {
    draft.sections = draft.sections.filter(({ key }) => outlines.some((outline) => outline.key === key));
  });
  for (const [index, outline] of outlines.entries()) {
    const tell = (doing: string): void =>
      desk.tell(`${doing} section ${index + 1} of ${outlines.length}: ${outline.title}.`);
    while (!isFinal(outline, notebook.notes)) await advance(desk, outline, tell);
  }
}

export function isFinal(outline: Outline, notes: Notes): boolean {
  const section = sectionOf(outline, notes);
  return section?.basis === basisOf(outline) && section.stage === "final";
}

export function sectionOf({ key }: Pick<Outline, "key">, { sections }: Notes): Section | undefined {
  return sections.find((section) => section.key === key);
}

async function advance(desk: Desk, outline: Outline, tell: (doing: string) => void): Promise<void> {
  const section = sectionOf(outline, desk.notebook.notes);
  const save = (next: (draft: Notes) => Section): Promise<void> =>
    desk.notebook.change((draft) => {
      draft.sections = [...draft.sections.filter(({ key }) => key !== outline.key), next(draft)];
      draft.sections.sort((a, b) => (a.key < b.key ? -1 : 1));
    });

  if (section?.basis !== basisOf(outline)) {
    tell("Writing");
    const refuted = section?.claims.filter(({ ruling }) => ruling === "refuted") ?? [];
    const written = await writeSection(desk, outline, refuted);
    return save(() => written);
  }
  if (section.stage === "written") {
    tell("Challenging");
    const doubts = await doubtsAbout(desk, outline.title, section.text);
    return save((draft) => {
      const raised = doubts.map((doubt) => ({ id: newFactId(draft), ...doubt }));
      return { ...section, stage: "challenged", claims: [...section.claims, ...raised] };
    });
  }
  const open = section.claims.find(({ ruling }) => ruling === undefined);
  if (open) {
    tell("Ruling on a claim in");
    const ruled = { ...open, ...(await ruleOn(desk, open, section)) };
    return save(() => ({
      ...section,
      claims: section.claims.map((claim) => (claim === open ? ruled : claim)),
    }));
  }
  const corrected = await correctSection(desk, outline, section);
  return save(() => corrected);
}
