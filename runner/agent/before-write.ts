import { field } from "../../shared/json.ts";
import type { Tool } from "../loop/tool.ts";
import { spell } from "../workspace/bounds.ts";

/** Has a tool that writes wait for `prepare`, which is given the file's absolute path. Any other is left as it is. */
export function beforeWrite(tool: Tool, prepare: (path: string) => Promise<void>): Tool {
  if (tool.effect !== "write") return tool;
  return {
    ...tool,
    async run(args, context) {
      await prepare(spell(context.workspace, String(field(args, "path"))));
      return tool.run(args, context);
    },
  };
}
