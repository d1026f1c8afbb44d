"""What the scripts that stop and start a real server have in common."""

import json
import pathlib
import random
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from typing import Any

STOCK = pathlib.Path(__file__).resolve().parents[2] / "levels/stock/levels"
PATIENCE_SECONDS = 90

Json = dict[str, Any]


def expect(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        expect(time.monotonic() < deadline, f"it never happened that {what}")
        time.sleep(0.1)


def last_line(process: "subprocess.Popen[str]") -> Json:
    lines = process.communicate(timeout=PATIENCE_SECONDS)[0].splitlines()
    return json.loads(lines[-1]) if lines else {}


def free_port() -> int:
    """It is below those that the system hands out, so no bot takes it while the server is away."""
    while True:
        with socket.socket(type=socket.SOCK_DGRAM) as trial:
            try:
                trial.bind(("127.0.0.1", random.randrange(20000, 32000)))
                return trial.getsockname()[1]
            except OSError:
                continue


def ask_admin(http_port: int, secret: str, path: str, body: Json | None = None) -> Json:
    request = urllib.request.Request(f"http://127.0.0.1:{http_port}/admin/{path}",
                                     json.dumps(body).encode() if body is not None else None,
                                     {"Authorization": f"Bearer {secret}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)
