import { Agent, setGlobalDispatcher } from "undici";

// workerd and Node close a connection after five idle seconds. `fetch` would reuse it for four, and on a busy
// machine that second is lost, so that the request crosses the close.
setGlobalDispatcher(new Agent({ keepAliveTimeout: 1000, keepAliveMaxTimeout: 1000 }));
