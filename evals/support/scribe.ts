import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import {
  EMPTY_ORDERS,
  NUMBERING,
  SHOP,
  STORE,
  WEB,
  WEB_ON_STORE,
} from "../../runner/workflows/scribe/shop.fixture.ts";
import { newProject } from "./project.ts";

export const DONE = { content: "Done." };

export const callingAll = (name, ...each) => ({ calls: each.map((args) => ({ name, arguments: args })) });
export const reading = (...paths) => callingAll("read_file", ...paths.map((path) => ({ path })));
export const taskOf = ({ body }) => body.messages[1].content;

export const HONEST_ROUND = [
  reading(...WEB.files, ...STORE.files),
  callingAll("note_system", WEB, STORE),
  callingAll("note_insight", EMPTY_ORDERS, NUMBERING),
  callingAll("note_dependency", WEB_ON_STORE),
];

/** Restates each fact that it is given, with its marker. */
export function restate(request) {
  const facts = [...taskOf(request).matchAll(/^(\[[^\]]+\]) (.*?)(?: \(\S+: .*)?$/gm)];
  return { content: facts.map(([, marker, says]) => `${says} ${marker}`).join("\n\n") };
}

/** The shop, and a scripted model for each of scribe's roles. Those that are left out are honest and dull. */
export async function shop(gateway, { files = SHOP, ...scripts } = {}) {
  const {
    explorer = inOrder(...HONEST_ROUND, DONE),
    writer = restate,
    critic = () => ({ content: "No doubts." }),
    arbiter = () => DONE,
  } = scripts;
  const project = await newProject(gateway, writer, { files });
  const models = {
    writer: project.model,
    explorer: await gateway.model(explorer),
    critic: await gateway.model(critic),
    arbiter: await gateway.model(arbiter),
  };
  const flags = ["explorer", "critic", "arbiter"].flatMap((role) => [`--${role}`, models[role].id]);
  return {
    ...project,
    models,
    flags,
    scribe: (more = [], options) => project.result(["scribe", ...flags, ...more], options),
    read: (path = "ARCHITECTURE.md") => readFileSync(join(project.folder, path), "utf8"),
    requestCount: () => Object.values(models).flatMap(({ requests }) => requests).length,
  };
}
