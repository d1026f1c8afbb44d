"""Has the SDK's truewake.exe, under Wine, play with Linux's command and exchange files with it."""

import argparse
import contextlib
import gzip
import http.server
import json
import os
import pathlib
import shutil
import socket
import sqlite3
import ssl
import subprocess
import threading
import time
from collections.abc import Callable, Iterator

from systems import PATIENCE_SECONDS, Json, Server, System, expect

HERE = pathlib.Path(__file__).resolve().parent
ODD = "Côte d’Azur 船 🌊"  # No code page holds all of these.
SAVES = "sauvegardes ünd Журнал"


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        expect(time.monotonic() < deadline, f"it never happened that {what}")
        time.sleep(0.05)


def make_game(name: str) -> pathlib.Path:
    folder = work / f"{ODD} {name}"
    shutil.copytree(HERE / "game", folder)
    return folder


def play(guest: System, server: Server, *arguments: object) -> None:
    bots = guest.lines("bots", server.address, "--count", 3, "--seconds", 2, "--brawl",
                       "--lag", 40, "--loss", 5, "--timeout", 30, *arguments)[-1]
    expect(bots["joined"] == 3 and bots["snapshots"] > 30 and bots["desyncs"] == 0, bots)


def verify(system: System, saves: pathlib.Path) -> Json:
    """Gives the verdict on the newest."""
    verdicts = system.lines("replay", "verify", *map(system.path, sorted(saves.glob("*.twr"))))
    expect(verdicts and all(verdict["ok"] for verdict in verdicts), verdicts)
    return verdicts[-1]


@contextlib.contextmanager
def resume(system: System, game: pathlib.Path, tick: int) -> Iterator[Server]:
    saves = system.path(game / SAVES)
    with system.serve(system.path(game / "harbour.json"), "--record-dir", saves,
                      "--resume", saves) as server:
        books = server.ask_rules()
        expect(server.ready["tick"] == tick, f"{system.name} is not at {tick}: {server.ready}")
        expect(books["state"] == books["store"] >= tick, f"the store is of another tick: {books}")
        yield server


def exchange(host: System, guest: System) -> None:
    """The game's folder moves each time that it changes hands, as it would between machines."""
    game = make_game(host.name)
    with resume(host, game, 0) as server:
        play(guest, server)
        host.refuses(2, "another server is recording", "serve", "--port", 0, "--no-http",
                     "--record-dir", SAVES, "--seconds", 1, cwd=game)
        stopped = server.interrupt()
    expect(stopped["desyncs"] == stopped["malformed"] == stopped["rules_errors"] == 0, stopped)
    verdict = verify(guest, game / SAVES)
    expect((verdict["tick"], verdict["hash"], verdict["truncated"]) ==
           (stopped["tick"], stopped["hash"], False), f"Ctrl+C lost the end: {verdict}, {stopped}")

    game = game.rename(f"{game} moved")
    with resume(guest, game, stopped["tick"]) as server:
        wait_until(lambda: server.ask_rules()["state"] > stopped["tick"] + 90, "it played on")
    verdict = verify(host, game / SAVES)
    expect(verdict["truncated"] and verdict["tick"] > stopped["tick"], f"no kill: {verdict}")

    game = game.rename(f"{game} back")
    with resume(host, game, verdict["tick"]) as server:
        stopped = server.interrupt()
    with contextlib.closing(sqlite3.connect(game / SAVES / "store.sqlite")) as store:
        ticks = store.execute("SELECT value FROM keys WHERE key = 'ticks'").fetchone()[0]
    expect(int(ticks) == stopped["tick"], f"the store has {ticks} ticks: {stopped}")


def windows_hosts_linux() -> None:
    exchange(windows, linux)


def linux_hosts_windows() -> None:
    exchange(linux, windows)


def a_killed_server_leaves_no_lock_and_old_files_make_room() -> None:
    game = make_game("capped")
    options = "harbour.json", "--record-dir", SAVES, "--resume", SAVES, "--rotate", 1
    with windows.serve(*options, cwd=game):
        wait_until(lambda: len(list((game / SAVES).glob("*.twr"))) > 2, "two files were finished")
    oldest = min((game / SAVES).glob("*.twr"))
    os.truncate(oldest, 2_000_000)
    with windows.serve(*options, "--record-cap", 1, cwd=game) as server:
        wait_until(lambda: not oldest.exists(), "the oldest file went")
        server.interrupt()


def the_page_and_its_socket_are_served() -> None:
    with windows.serve() as server:
        page = windows.program.parent / "web"
        for path, file in ("", "index.html"), ("truewake.wasm", "truewake.wasm"):
            expect(server.fetch(path) == (page / file).read_bytes(), f"{file} was altered")
        expect(gzip.decompress((page / "main.js.gz").read_bytes()) == server.fetch("main.js"), "js")
        seen = subprocess.run(["node", HERE / "browser.mjs", build / "npm/truewake-node.js",
                               f"ws://127.0.0.1:{server.ready['http_port']}/play"],
                              capture_output=True, timeout=PATIENCE_SECONDS, check=False)
        expect(seen.returncode == 0, seen.stderr.decode())
        with socket.socket(type=socket.SOCK_DGRAM) as stray:
            stray.sendto(bytes(9000), ("127.0.0.1", server.ready["port"]))
        windows.run("query", server.address, "--timeout", 30)
        windows.refuses(3, "already in use", "serve", "--port", server.ready["port"],
                        "--no-http", "--seconds", 1)
        windows.refuses(3, "already in use", "serve", "--port", 0,
                        "--http-port", server.ready["http_port"], "--seconds", 1)
        expect(server.interrupt()["desyncs"] == 0, "a desync")


def a_key_from_windows_admits_linux() -> None:
    key = make_game("key") / "clé.key"
    windows.run("token", "keygen", "-o", windows.path(key))
    windows.refuses(2, "already exists", "token", "keygen", "-o", windows.path(key))
    with windows.serve(env=os.environ | {"TRUEWAKE_KEY": windows.path(key)}) as server:
        linux.refuses(1, "token", "bots", server.address, "--seconds", 1, "--timeout", 30)
        play(linux, server, "--key", key)


class Echo(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object, **__: object) -> None:
        pass


def rules_call_a_backend_that_they_trust() -> None:
    game = make_game("backend")
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
                    "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
                    "-keyout", "tls.key", "-out", "autorité.pem"],
                   cwd=game, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(game / "autorité.pem", game / "tls.key")

    def reply(scheme: str, *options: object, host: str = "localhost") -> str:
        with http.server.HTTPServer(("127.0.0.1", 0), Echo) as backend:
            if scheme == "https":
                backend.socket = tls.wrap_socket(backend.socket, server_side=True)
            threading.Thread(target=backend.handle_request, daemon=True).start()
            with windows.serve("harbour.json", "--backend-timeout", 30, *options, "--backend",
                               f"{scheme}://{host}:{backend.server_port}", cwd=game) as server:
                server.ask_rules(post="/echo")
                wait_until(lambda: "reply" in server.ask_rules(), "the backend answered")
                return str(server.ask_rules()["reply"])

    for answer in reply("http"), reply("https", "--backend-ca", "autorité.pem"):
        expect(answer == "Zoë", answer)
    answer = reply("https")
    expect("certificate" in answer, f"a stranger was trusted: {answer}")

    subprocess.run(["x86_64-w64-mingw32-gcc-posix", "-o", work / "trust.exe",
                    HERE / "trust_windows.c", "-lcrypt32"], check=True)
    subprocess.run(["wine", work / "trust.exe"], check=True, timeout=PATIENCE_SECONDS,
                   input=ssl.PEM_cert_to_DER_cert((game / "autorité.pem").read_text()))
    answer = reply("https")
    expect(answer == "Zoë", f"Windows' own authority was not trusted: {answer}")
    answer = reply("https", host="127.0.0.1")
    expect("certificate" in answer, f"another's certificate was trusted: {answer}")


def files_give_the_same_on_both() -> None:
    game = make_game("files")
    text = (game / "harbour.json").read_text(encoding="utf-8").replace("\n", "\r\n")
    (game / "notepad.json").write_bytes(text.encode("utf-16"))
    for level in "notepad.json", "cove", "regatta", "trade":
        for system in windows, linux:
            system.run("level", "pack", level, "-o", f"{level}.{system.name}.twr", cwd=game)
        traces = [linux.run("replay", "trace", f"{level}.{system.name}.twr", cwd=game)
                  for system in (windows, linux)]
        expect(traces[0] == traces[1], f"{level} starts otherwise")
    for command in ("level", "check", "trade", "--json"), ("schema", "level"), ("definitions",):
        expect(windows.run(*command) == linux.run(*command), f"{command} prints otherwise")
    windows.run("replay", "diff", "cove.Windows.twr", "cove.Linux.twr", cwd=game)
    windows.refuses(2, f"{ODD}.json", "level", "check", f"{ODD}.json")
    (game / "harbour.lua").write_text('require "nul"')
    windows.refuses(2, "nul.lua", "rehearse", "harbour.json", "--seconds", 1, cwd=game)


def the_tools_for_testing_work() -> None:
    game = make_game("tested")
    windows.run("rehearse", "harbour.json", "--test", "harbour_test.lua", cwd=game)
    windows.run("soak", "--seed", 100, "--runs", 1)
    scratch = list(pathlib.Path(os.environ["WINEPREFIX"]).glob("drive_c/users/**/Temp"))
    expect(scratch and not [left for folder in scratch for left in folder.iterdir()],
           f"temporary files were left in {scratch}")


def what_is_left_out_says_so() -> None:
    windows.refuses(2, "draws no plots", "level", "plot", "cove", "-o", "cove.png")
    windows.refuses(2, "draws no plots", "replay", "plot", "any.twr")
    windows.refuses(2, "draws no plots", "trial", "dinghy", "--plot", "dinghy.png")
    windows.refuses(2, "has no importers", "level", "import", "any.tmx")
    windows.refuses(2, "has no benchmarks", "bench", "server")
    windows.refuses(2, "has no TLS", "serve", "--port", 0, "--http-port", 0, "--seconds", 1,
                    "--tls-cert", "any.pem", "--tls-key", "any.key")


CHECKS = [windows_hosts_linux, linux_hosts_windows,
          a_killed_server_leaves_no_lock_and_old_files_make_room,
          the_page_and_its_socket_are_served, a_key_from_windows_admits_linux,
          rules_call_a_backend_that_they_trust, files_give_the_same_on_both,
          the_tools_for_testing_work, what_is_left_out_says_so]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", type=pathlib.Path, help="with Linux's command")
parser.add_argument("sdk", type=pathlib.Path, help="unpacked, in a folder that may be written in")
parser.add_argument("only", nargs="?", default="", help="a part of the names of the checks to run")
given = parser.parse_args()
build, work = given.build.resolve(), given.sdk.resolve().parent
linux = System("Linux", (), build / "truewake")
windows = System("Windows", ("wine",), given.sdk.resolve() / "windows/truewake.exe")

chosen = [check for check in CHECKS if given.only in check.__name__]
expect(chosen, f"no check has {json.dumps(given.only)} in its name")
for check in chosen:
    began = time.monotonic()
    check()
    print(f"{check.__name__}: passed in {time.monotonic() - began:.0f} s", flush=True)
