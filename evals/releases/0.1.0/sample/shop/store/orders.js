import { append } from "./disk.js";
let lastNumber = 0;
export function saveOrder(order) {
  append("orders.log", { number: ++lastNumber, ...order });
}
