export function formatTask({ id, done, title }) {
  return `${id}. [${done ? "x" : " "}] ${title}`;
}
