#!/usr/bin/env python3
"""Makes Umpire's packages for this system, in target/packages. It publishes nothing."""

import argparse
import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

import archive
import crates
import deb
import workspace

KINDS = ["crates", "archive", "deb"]


def main() -> None:
    possible = [kind for kind in KINDS if kind != "deb" or sys.platform == "linux"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"any of {', '.join(possible)} (default: all)")
    kinds = parser.parse_args().kinds or possible
    for kind in kinds:
        if kind not in possible:
            parser.error(f"{kind!r} is not one of {', '.join(possible)}")

    output = Path(workspace.metadata()["target_directory"], "packages")
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    if "crates" in kinds:
        crates.make(output)
    if {"archive", "deb"}.intersection(kinds):
        with tempfile.TemporaryDirectory() as scratch:
            contents = archive.gather(Path(scratch))
            if "archive" in kinds:
                archive.make(contents, output)
            if "deb" in kinds:
                deb.make(contents, output)

    for package in sorted(filter(Path.is_file, output.iterdir())):
        digest = hashlib.sha256(package.read_bytes()).hexdigest()
        Path(f"{package}.sha256").write_bytes(f"{digest}  {package.name}\n".encode())
        print(package)


if __name__ == "__main__":
    main()
