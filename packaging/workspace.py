"""What cargo knows of the workspace."""

import functools
import json
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

Json = dict[str, Any]


def run(*command: str | Path) -> str:
    """Runs a command in the workspace and gives its output. If it fails, so does the script."""
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@functools.cache
def metadata() -> Json:
    """Cargo fetches every locked crate to answer this."""
    answer: Json = json.loads(run("cargo", "metadata", "--locked", "--format-version=1"))
    return answer


def packages() -> list[Json]:
    return list(metadata()["packages"])


def version() -> str:
    return str(next(package["version"] for package in packages() if package["name"] == "umpire"))
