import { Hono } from "hono";
import { newId } from "../../shared/ids.ts";
import type { App } from "../env.ts";
import { problemResponse, toProblem } from "../http/errors.ts";
import { requireRole } from "../tokens/auth.ts";
import type { ChatCall } from "./call.ts";
import { ChunkWriter } from "./chunk-writer.ts";
import { ClientStream } from "./client-stream.ts";
import { prepareCall } from "./prepare.ts";
import { release } from "./release.ts";
import { renderCompletion, replyHeaders } from "./render.ts";
import { complete } from "./routing.ts";

/**
 * A chat call is prepared (request, model, routes), completed (hold, provider, gate, settlement) and released.
 * Text passes through as it comes; tool calls reach the client only by way of `release`.
 */
export const chatRoutes = new Hono<App>().post("/chat/completions", async (c) => {
  // Revocation is checked by the Account when it admits the call, which saves asking it twice.
  requireRole(c.var.caller, ["agent"]);
  const requestId = newId("req", c.var.caller.id);
  const { signal } = c.req.raw;
  try {
    const call = await prepareCall(c, requestId);
    const stream = call.request.stream ? new ClientStream(signal, replyHeaders(requestId)) : undefined;
    const work = stream ? streamReply(call, stream) : wholeReply(call, signal);
    // A call must be settled even if its client leaves.
    c.executionCtx.waitUntil(Promise.allSettled([work]));
    return await (stream?.response ?? work);
  } catch (error) {
    return problemResponse(toProblem(error), replyHeaders(requestId));
  }
});

async function wholeReply(call: ChatCall, signal: AbortSignal): Promise<Response> {
  const completion = await complete(call, { signal });
  const reply = await release(call, completion, signal);
  return Response.json(renderCompletion(call, reply), {
    headers: replyHeaders(call.requestId, reply.report),
  });
}

async function streamReply(call: ChatCall, stream: ClientStream): Promise<Response> {
  const chunks = new ChunkWriter(call, stream);
  try {
    const completion = await complete(call, {
      signal: stream.signal,
      relay: (deltas, target) => chunks.text(deltas, target),
    });
    chunks.open(completion.report);
    await chunks.finish(await release(call, completion, stream.signal));
  } catch (error) {
    await stream.fail(toProblem(error));
  }
  return stream.response;
}
