// What the module takes from a browser, and Node 20 lacks.
export { WebSocket } from "ws";
