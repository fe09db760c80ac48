import { text } from "node:stream/consumers";
import { serve } from "../../runner/machine/serve.fixture.ts";

/** Stands in for an outside service during one test, and keeps every request as it arrived. */
export async function startService(answer = (_request, response) => response.end("done")) {
  const requests = [];
  const listener = async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    await answer(request, response);
  };
  return { url: await serve(listener), requests };
}
