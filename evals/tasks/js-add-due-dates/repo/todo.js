import { run } from "./commands.js";

const { code, output } = run(process.argv.slice(2), "todo.json");
console.log(output);
process.exitCode = code;
