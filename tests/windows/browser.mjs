// Usage: node browser.mjs MODULE URL
// Plays over a WebSocket with the page's own client, and fails unless it agrees with the server.
import { pathToFileURL } from "node:url";

const { Connection, load, TW } = await import(pathToFileURL(process.argv[2]));
const client = new Connection(await load(), process.argv[3], { name: "Zoë" });

while (client.stats().snapshots < 40 && client.status().state !== TW.STATE_CLOSED) {
  client.setInput({ throttle: 1, rudder: 0.5 });
  client.update();
  await new Promise((resolve) => setTimeout(resolve, 16));
}
const agrees = client.status().state === TW.STATE_PLAYING && Number(client.stats().desyncs) === 0;
console.error(client.closeText(), client.stats());
client.destroy();
process.exit(agrees ? 0 : 1);
