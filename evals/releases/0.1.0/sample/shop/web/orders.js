import { saveOrder } from "../store/orders.js";
export function placeOrder(order) {
  if (order.lines.length === 0) throw new Error("An order needs a line.");
  return saveOrder(order);
}
