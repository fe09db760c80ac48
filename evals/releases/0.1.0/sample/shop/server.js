import { placeOrder } from "./web/orders.js";
export const routes = { "POST /orders": placeOrder };
