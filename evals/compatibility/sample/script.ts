import { inOrder } from "../../../runner/workflows/demo/scripted-model.ts";
import { calling } from "../../support/chat.ts";
import { DONE, HONEST_ROUND, restate } from "../../support/scribe.ts";

const writing = (path, content) => calling("write_file", { path, content });
const running = (command) => calling("bash", { command });
const saying = (content) => () => ({ content });
const PLAN = { tasks: [{ title: "Add a notice", source: "goals", details: "As the title says." }] };

/** By how a task starts. Old samples hold these runs half done, so add to them and change none. */
const TASKS = {
  Greet: inOrder(
    writing("greeting.txt", "Hello\n"),
    calling("remember", { fact: "Greetings are short." }),
    DONE,
  ),
  Tidy: inOrder(writing("tidy.txt", "Tidied\n"), running("touch granted"), running("mkdir approved"), DONE),
  "Add up": inOrder(writing("sum.txt", "42"), DONE),
  "Plan at most": saying(JSON.stringify(PLAN)),
  "Add a notice": inOrder(writing("NOTICE", "A sample.\n"), DONE),
};

/** By the provider's name for a model. */
export const ROLES = {
  explorer: inOrder(...HONEST_ROUND, DONE),
  writer: restate,
  critic: saying("No doubts."),
  reviewer: saying("No findings."),
  faultfinder: saying("greeting.txt:1: high: It is too short."),
};

/** The scripted model behind every sample. To anything else it repeats what the user has said so far. */
export function script(request, response) {
  const said = request.body.messages.filter(({ role }) => role === "user").map(({ content }) => content);
  const task = Object.keys(TASKS).find((start) => said[0].includes(start));
  const reply = ROLES[request.body.model] ?? TASKS[task] ?? saying(`You said: ${said.join(" / ")}`);
  return reply(request, response);
}
