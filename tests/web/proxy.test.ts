// A server with a key, behind HAProxy, which ends TLS and serves it under a path.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { adopt, folder, openPage, POND, reads, run, serve, until, write } from "./support.js";

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

function makeCertificate(): string {
  const [key, certificate] = [join(folder, "tls.key"), join(folder, "tls.crt")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], {
    stdio: "ignore",
  });
  return write("tls.pem", readFileSync(certificate, "utf8") + readFileSync(key, "utf8"));
}

async function startProxy(port: number, backend: string) {
  const configuration = `defaults
    mode http
    maxconn 20
    timeout connect 5s
    timeout client 60s
    timeout server 60s
listen game
    bind 127.0.0.1:${port} ssl crt ${makeCertificate()} alpn http/1.1
    option forwardfor
    http-request replace-path /harbour/(.*) /\\1
    server truewake ${backend}
`;
  const file = write("haproxy.cfg", configuration);
  adopt(spawn("/usr/sbin/haproxy", ["-n", "50", "-f", file], { stdio: "inherit" }));
  for (let tries = 0; tries < 200; tries++) {
    const probe = connect(port, "127.0.0.1");
    if (await once(probe, "connect").catch(() => false)) {
      return probe.destroy();
    }
    await setTimeout(100);
  }
  assert.fail("the proxy never listened");
}

test("a player with a token sails through the proxy, and speaks to nothing else", async () => {
  const key = join(folder, "game.key");
  run("token", "keygen", "-o", key);
  const token = run("token", "issue", "--key", key, "--account", "u1", "--name", "Bo").trim();
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}`;
  const { url } = await serve(POND, "--key", key, "--tls-proxy", "--origins", origin);
  await startProxy(port, new URL(url).host);

  const { page, faults, requests } = await openPage({ ignoreHTTPSErrors: true });
  await page.goto(`${origin}/harbour/#token=${token}`);
  await reads(page, "#vessel", "Bo’s speedboat");
  await page.keyboard.down("w");
  await until(page, () => {
    const { client } = truewake.mode;
    return (client.serverPose(client.status().boat)?.position[2] ?? 0) < -5;
  });
  assert.ok(requests.includes(`wss://127.0.0.1:${port}/harbour/play`), requests.join());
  const strays = requests.filter((url) => !url.includes(`s://127.0.0.1:${port}/harbour/`));
  assert.deepEqual([...strays, ...faults], []);
});
