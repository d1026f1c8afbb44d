"""Runs the command on Linux or under Wine, as a user would."""

import contextlib
import dataclasses
import json
import pathlib
import signal
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from typing import IO, Any

PATIENCE_SECONDS = 90
SECRET = "a-secret-for-the-tests-only-0123"

Json = dict[str, Any]


def expect(holds: object, fault: object) -> None:
    if not holds:
        raise AssertionError(fault)


@dataclasses.dataclass
class Server:
    process: "subprocess.Popen[str]"
    errors: IO[bytes]
    ready: Json

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.ready['port']}"

    def log(self) -> str:
        self.errors.seek(0)
        return self.errors.read().decode()

    def fetch(self, path: str, body: Json | None = None) -> bytes:
        request = urllib.request.Request(f"http://127.0.0.1:{self.ready['http_port']}/{path}",
                                         json.dumps(body).encode() if body is not None else None,
                                         {"Authorization": f"Bearer {SECRET}"})
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=PATIENCE_SECONDS) as reply:
            return bytes(reply.read())

    def ask_rules(self, **message: object) -> Json:
        return dict(json.loads(self.fetch("admin/message", {"ask": True, **message})))

    def interrupt(self) -> Json:
        """Wine turns this signal into Ctrl+C. Gives the last line."""
        self.process.send_signal(signal.SIGINT)
        lines = self.process.communicate(timeout=PATIENCE_SECONDS)[0].splitlines()
        expect(self.process.returncode == 0 and lines, f"Ctrl+C did not stop it well: {self.log()}")
        return dict(json.loads(lines[-1]))


@dataclasses.dataclass(frozen=True)
class System:
    name: str
    launcher: tuple[str, ...]
    program: pathlib.Path

    def path(self, path: pathlib.Path) -> str:
        """An absolute path, as that system's user would type it."""
        return "Z:" + str(path).replace("/", "\\") if self.launcher else str(path)

    def command(self, *arguments: object) -> list[str]:
        return [*self.launcher, str(self.program), *map(str, arguments)]

    def attempt(self, *arguments: object, **options: Any) -> "subprocess.CompletedProcess[bytes]":
        return subprocess.run(self.command(*arguments), capture_output=True, check=False,
                              stdin=subprocess.DEVNULL, timeout=PATIENCE_SECONDS, **options)

    def run(self, *arguments: object, **options: Any) -> bytes:
        done = self.attempt(*arguments, **options)
        expect(done.returncode == 0, f"{self.name}: {arguments}: {done.stderr.decode()}")
        return done.stdout

    def lines(self, *arguments: object, **options: Any) -> list[Json]:
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).splitlines()]

    def refuses(self, status: int, words: str, *arguments: object, **options: Any) -> None:
        done = self.attempt(*arguments, **options)
        expect(done.returncode == status and words in done.stderr.decode(),
               f"{self.name}: {arguments} gave {done.returncode}: {done.stderr.decode()}")

    @contextlib.contextmanager
    def serve(self, *arguments: object, **options: Any) -> Iterator[Server]:
        """One that is still running at the end is killed."""
        command = self.command("serve", *arguments, "--port", 0, "--http-port", 0, "--json",
                               "--admin-secret", SECRET, "--seconds", 10 * PATIENCE_SECONDS)
        with tempfile.TemporaryFile("a+b") as errors, subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors,
                encoding="utf-8", **options) as process:
            try:
                assert process.stdout
                ready = process.stdout.readline()
                server = Server(process, errors, json.loads(ready or "{}"))
                expect(ready, f"{self.name}: the server did not start: {server.log()}")
                yield server
            finally:
                process.kill()
