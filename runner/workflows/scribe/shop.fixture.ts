/** A small project of two systems, and what an honest explorer would note of it. */
export const SHOP = {
  "package.json": '{"name": "shop", "type": "module", "main": "server.js", "dependencies": {"hono": "4"}}',
  "server.js": `import { placeOrder } from "./web/orders.js";
export const routes = { "POST /orders": placeOrder };
`,
  "web/orders.js": `import { saveOrder } from "../store/orders.js";
export function placeOrder(order) {
  if (order.lines.length === 0) throw new Error("An order needs a line.");
  return saveOrder(order);
}
`,
  "store/orders.js": `import { append } from "./disk.js";
let lastNumber = 0;
export function saveOrder(order) {
  append("orders.log", { number: ++lastNumber, ...order });
}
`,
  "store/disk.js": `import { appendFileSync } from "node:fs";
export function append(file, record) {
  appendFileSync(file, JSON.stringify(record) + "\\n");
}
`,
};

export const WEB = {
  name: "Web",
  description: "Takes orders over HTTP and checks them before they are stored.",
  core: true,
  files: ["server.js", "web/orders.js"],
};

export const STORE = {
  name: "Store",
  description: "Numbers each order and keeps it in a file on disk.",
  files: ["store/orders.js", "store/disk.js"],
};

export const EMPTY_ORDERS = {
  system: "Web",
  text: "An order with zero lines is refused at the edge, so that the store only ever has to deal with whole orders.",
  path: "web/orders.js",
  quote: "if (order.lines.length === 0) throw",
};

export const NUMBERING = {
  system: "Store",
  text: "Order numbers come from a counter in memory, which starts again from nothing whenever the process is restarted.",
  path: "store/orders.js",
  quote: "let lastNumber = 0;",
  complexity: true,
};

export const WEB_ON_STORE = {
  system: "Web",
  on: "Store",
  mechanism: "It calls saveOrder with each checked order.",
};
