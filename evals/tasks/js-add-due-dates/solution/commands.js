import { byDueDate, isDate } from "./due.js";
import { formatTask } from "./format.js";
import { load, save } from "./store.js";

/** Runs one command against the to-do list in `file`, and returns its exit code and output. */
export function run([command, ...args], file) {
  const tasks = load(file);
  if (command === "add") {
    const option = args.indexOf("--due");
    const due = option < 0 ? undefined : args.splice(option, 2)[1];
    if (option >= 0 && !isDate(due)) return { code: 2, output: "--due takes a date as YYYY-MM-DD." };
    const title = args.join(" ");
    if (!title) return { code: 2, output: "A task needs a title." };
    const id = tasks.length + 1;
    save(file, [...tasks, { id, done: false, title, due }]);
    return { code: 0, output: `Added ${id}.` };
  }
  if (command === "done") {
    const task = tasks.find(({ id }) => id === Number(args[0]));
    if (!task) return { code: 2, output: `There is no task ${args[0]}.` };
    task.done = true;
    save(file, tasks);
    return { code: 0, output: `Finished ${task.id}.` };
  }
  if (command === "list") return { code: 0, output: tasks.sort(byDueDate).map(formatTask).join("\n") };
  return { code: 2, output: "Usage: todo add TITLE [--due DATE] | done ID | list" };
}
