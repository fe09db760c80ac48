import { reply } from "../../../shared/capabilities.ts";
import { CODER, type Role } from "../../agent/role.ts";
import { GatewayError } from "../../client/api.ts";
import { defineTool, type Tool } from "../../loop/tool.ts";
import { deliveryGuard } from "./delivery-guard.ts";
import { fromModel } from "./mark.ts";
import { NOTE_MARK } from "./passages.ts";

/** Resolves once the person has it. */
export type Send = (text: string, signal: AbortSignal) => Promise<unknown>;

const PROMPT = `# The chat
The user writes from a phone, and sees only what you send with the reply tool. Nobody reads your other text.
Send your answer with reply, as short plain text, before you stop. Start text that is only for you with "${NOTE_MARK}".`;

/** A coder whose user is at the other end of a chat. */
export function correspondent(send: Send): Role {
  const extension = { prompt: () => PROMPT, tools: [replyTool(send)], guards: [deliveryGuard] };
  return { ...CODER, extensions: [...CODER.extensions, () => extension] };
}

function replyTool(send: Send): Tool {
  return defineTool(reply, async ({ text }, { signal }) => {
    const details = { kind: "message", text } as const;
    try {
      await send(fromModel(text), signal);
      return { ok: true, content: "Sent.", details };
    } catch (error) {
      if (!(error instanceof GatewayError || signal.aborted)) throw error;
      const why = error instanceof GatewayError ? error.message : "The run was stopped.";
      return { ok: false, content: `Not sent. ${why}`, details };
    }
  });
}
