"""The licences of other people's code in the binary, which must travel with it."""

import re
import sys
from collections import defaultdict
from pathlib import Path

import workspace

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def text() -> str:
    tree = workspace.run("cargo", "tree", "--locked", "--package=umpire", "--edges=normal", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    listed = ["Rust's standard library: MIT OR Apache-2.0", "SQLite: in the public domain"]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for package in workspace.packages():
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            title = f"{package['name']} {package['version']}"
            listed.append(f"{title}: {package['license']}, {package['repository'] or 'no repository'}")
            for file in sorted(Path(package["manifest_path"]).parent.rglob("*")):
                if LICENCE_FILE.match(file.name) and file.is_file() and file.suffix != ".rs":
                    holders[file.read_text(encoding="utf-8", errors="replace").strip()].append(title)

    sections = ["Umpire's binary holds the following. The source of each crate is on crates.io.", "\n".join(listed)]
    if sys.platform == "linux":
        sections.append(c_library())
    sections += [f"{'=' * 80}\n{', '.join(titles)}\n\n{licence}" for licence, titles in holders.items()]
    return "\n\n".join(sections) + "\n"


def c_library_version() -> str:
    return workspace.run("dpkg-query", "--show", "--showformat=${source:Version}", "libc6-dev")


def c_library() -> str:
    summary = (
        f"The GNU C Library, from the source package glibc {c_library_version()} of the Debian or Ubuntu that built\n"
        "this: LGPL-2.1-or-later. To link Umpire with another build of it, run packaging/make.py in Umpire's source."
    )
    files = ["/usr/share/doc/libc6-dev/copyright", "/usr/share/common-licenses/LGPL-2.1"]
    return "\n\n".join([summary, *(Path(file).read_text(encoding="utf-8") for file in files)])
