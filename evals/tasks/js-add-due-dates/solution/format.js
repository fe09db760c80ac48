export function formatTask({ id, done, title, due }) {
  return `${id}. [${done ? "x" : " "}] ${title}${due ? ` (due ${due})` : ""}`;
}
