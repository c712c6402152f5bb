"""The archive: one binary that needs nothing else installed, with its manual, completions and licences."""

import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

import notices
import workspace
from workspace import HERE, ROOT

SYSTEM = {"linux": "linux", "darwin": "macos", "win32": "windows"}[sys.platform]
COMPLETIONS = {"bash": "umpire.bash", "fish": "umpire.fish", "powershell": "umpire.ps1", "zsh": "_umpire"}
LAUNCHERS = {"macos": "Start Umpire.command", "windows": "Start Umpire.cmd"}


def build() -> Path:
    linking = []
    if SYSTEM == "linux":
        # For the last step alone, so that the rest is shared with an ordinary release build.
        linking = ["-Ctarget-feature=+crt-static", f"-Clink-arg={HERE / 'lookups.c'}"]
    elif SYSTEM == "macos":
        # The C libraries would otherwise be compiled for the builder's own macOS.
        os.environ.setdefault("MACOSX_DEPLOYMENT_TARGET", "11.0")
    else:
        # The C libraries must be compiled for the same runtime, which a new Windows does not have.
        os.environ["RUSTFLAGS"] = os.environ.get("RUSTFLAGS", "") + " -Ctarget-feature=+crt-static"
    options = ["--release", "--locked", "--package=umpire", "--bin=umpire", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, workspace.run("cargo", "rustc", *options, "--", *linking).splitlines())
    return Path(next(message["executable"] for message in messages if message.get("executable")))


def gather(scratch: Path) -> Path:
    """Lays out the archive's contents in a folder of its name."""
    processor = workspace.run("rustc", "--print=host-tuple").split("-")[0]
    contents = scratch / f"umpire-{workspace.version()}-{SYSTEM}-{processor}"
    (contents / "completions").mkdir(parents=True)
    umpire = shutil.copy(build(), contents)
    for shell, name in COMPLETIONS.items():
        (contents / "completions" / name).write_bytes(workspace.run(umpire, "completions", shell).encode())
    if SYSTEM != "windows":
        workspace.run(umpire, "man", contents / "man" / "man1")
    if SYSTEM in LAUNCHERS:
        shutil.copy(HERE / "launchers" / LAUNCHERS[SYSTEM], contents)
    for name in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"]:
        shutil.copy(ROOT / name, contents)
    shutil.copytree(ROOT / "docs", contents / "docs")
    (contents / "THIRD-PARTY.txt").write_text(notices.text(), encoding="utf-8")
    return contents


def make(contents: Path, output: Path) -> None:
    if SYSTEM == "windows":
        shutil.make_archive(str(output / contents.name), "zip", contents.parent, contents.name)
    else:
        with tarfile.open(output / f"{contents.name}.tar.gz", "w:gz") as tar:
            tar.add(contents, contents.name, filter=owned_by_root)


def owned_by_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Root's tar restores the owner, who would otherwise be whoever has the builder's number."""
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "root", "root"
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry
