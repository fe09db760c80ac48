import * as z from "zod";
import type { Effect } from "./wire/capabilities.ts";

export interface BuiltInCapability<Arguments extends z.ZodObject = z.ZodObject> {
  name: string;
  effect: Effect;
  /** Written for the model. */
  description: string;
  arguments: Arguments;
}

const path = z.string().min(1).describe("Relative to the workspace");

export const bash = {
  name: "bash",
  effect: "execute",
  description:
    "Run a command with bash in the workspace and return its output. Each call starts a new shell, with no terminal and no input.",
  arguments: z.object({
    command: z.string().min(1),
    timeout_s: z.number().positive().max(3600).optional().describe("Default 120"),
    background: z.boolean().optional().describe("Keep it running while you go on, as for a server"),
    network: z.boolean().optional().describe("It needs the internet, as installs do. A person is asked"),
    unsandboxed: z.boolean().optional().describe("It cannot work in the sandbox. A person is asked"),
  }),
} satisfies BuiltInCapability;

export const readFile = {
  name: "read_file",
  effect: "read",
  description:
    "Read a text file or an image. Lines come back numbered; the numbers are not part of the file.",
  arguments: z.object({
    path,
    offset: z.int().min(0).optional().describe("First line, from 1"),
    limit: z.int().min(1).optional().describe("Number of lines. Leave it out, unless the file is huge"),
  }),
} satisfies BuiltInCapability;

export const writeFile = {
  name: "write_file",
  effect: "write",
  description: "Create a file, or replace all of one. To change part of a file, use edit_file.",
  arguments: z.object({ path, content: z.string() }),
} satisfies BuiltInCapability;

export const editFile = {
  name: "edit_file",
  effect: "write",
  description: "Replace text in a file. old_string must match one place, unless replace_all is true.",
  arguments: z.object({
    path,
    old_string: z.string(),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
} satisfies BuiltInCapability;

export const search = {
  name: "search",
  effect: "read",
  description:
    "Search file contents with a regular expression. With no pattern, list files. Skips ignored files.",
  arguments: z.object({
    pattern: z.string().optional(),
    path: z.string().optional().describe("A file or folder; default: the workspace"),
    glob: z.string().optional().describe("Such as *.ts"),
  }),
} satisfies BuiltInCapability;

export const browser = {
  name: "browser",
  effect: "browse",
  description: "Use a web page. Returns its elements, with refs to act on. console lists errors.",
  arguments: z.object({
    action: z.enum(["open", "snapshot", "click", "type", "press", "back", "screenshot", "console", "close"]),
    url: z.string().optional(),
    ref: z.string().optional(),
    text: z.string().optional().describe("To type, or a key to press"),
  }),
} satisfies BuiltInCapability;

export const Todo = z.object({
  content: z.string(),
  status: z.enum(["pending", "in_progress", "completed"]),
});
export type Todo = z.infer<typeof Todo>;

export const todo = {
  name: "todo",
  effect: "internal",
  description: "Replace your to-do list. For long tasks only.",
  arguments: z.object({ todos: z.array(Todo) }),
} satisfies BuiltInCapability;

export const askUser = {
  name: "ask_user",
  effect: "internal",
  description: "Stop and ask the user what only they can know.",
  arguments: z.object({ question: z.string().trim().min(1) }),
} satisfies BuiltInCapability;

export const remember = {
  name: "remember",
  effect: "internal",
  description: "Save a lasting fact about this project for later runs.",
  arguments: z.object({ fact: z.string().trim().min(1) }),
} satisfies BuiltInCapability;

export const skill = {
  name: "skill",
  effect: "internal",
  description: "Load a skill, or a file that it names.",
  arguments: z.object({ name: z.string(), file: z.string().optional() }),
} satisfies BuiltInCapability;

export const delegate = {
  name: "delegate",
  effect: "internal",
  description:
    "Hand independent parts of a big task to sub-agents, which work at once and report back. Each sees only its task. Their edits are merged into your files.",
  arguments: z.object({
    tasks: z
      .array(
        z.object({
          task: z.string().min(1),
          edits: z.boolean().optional().describe("Without it, it can only read"),
        }),
      )
      .min(1)
      .max(16),
  }),
} satisfies BuiltInCapability;

export const fetchPage = {
  name: "fetch",
  effect: "browse",
  description: "Read a URL as text.",
  arguments: z.object({ url: z.string().min(1), offset: z.int().min(0).optional() }),
} satisfies BuiltInCapability;

export const reply = {
  name: "reply",
  effect: "internal",
  description: "Send a message to the user. It is the only text of yours that they see.",
  arguments: z.object({ text: z.string().trim().min(1).max(100_000) }),
} satisfies BuiltInCapability;

export const BUILT_IN_CAPABILITIES: readonly BuiltInCapability[] = [
  bash,
  readFile,
  writeFile,
  editFile,
  search,
  browser,
  delegate,
  fetchPage,
  todo,
  askUser,
  remember,
  skill,
  reply,
];
