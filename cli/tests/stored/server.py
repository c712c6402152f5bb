"""Runs the server whose store is being written."""

import socket
import subprocess
from pathlib import Path


class Server:
    """`umpire serve` on a free loopback port, which can be stopped and started again."""

    def __init__(self, umpire: str, folder: Path) -> None:
        self.umpire = umpire
        self.folder = folder
        self.url = ""
        self.process: subprocess.Popen[str] | None = None
        # Bound but not listening: a coordinator that is down.
        self.vacant = socket.socket()
        self.vacant.bind(("127.0.0.1", 0))

    def start(self, coordinator: bool = True) -> None:
        self.stop()
        serve = [self.umpire, "serve", "--listen", "127.0.0.1:0"]
        serve += ["--data-dir", str(self.folder)]
        if not coordinator:
            port = self.vacant.getsockname()[1]
            serve += ["--upstream", f"coordinator=http://127.0.0.1:{port}"]
        self.process = subprocess.Popen(serve, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.url = self.process.stdout.readline().split()[-1]

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.communicate()
            self.process = None
        for path in self.folder.iterdir():
            if path.suffix == ".sqlite3-wal":
                assert path.stat().st_size == 0, f"{path} was not folded into its file"
            if path.suffix in {".lock", ".sqlite3-wal", ".sqlite3-shm"}:
                path.unlink()

    def file(self, kind: str) -> Path:
        """Stops the server, and gives the file of one kind of game."""
        self.stop()
        return self.folder / f"{kind}.sqlite3"
