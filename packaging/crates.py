"""The crates, in a local registry that also holds all that they depend on."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import workspace
from workspace import Json


def make(output: Path) -> None:
    unpublished = [f"--exclude={package['name']}" for package in workspace.packages() if package["publish"] == []]
    # The tests install the crates, which checks more than cargo's own trial build would.
    options = ["--workspace", "--locked", "--no-verify", "--allow-dirty", "--quiet"]
    workspace.run("cargo", "package", *options, *unpublished)

    registry = output / "registry"
    registry.mkdir()
    for package in workspace.packages():
        if package["source"] or package["publish"] != []:
            crate = Path(shutil.copy(crate_file(package), registry))
            index = registry / "index" / index_path(package["name"])
            index.parent.mkdir(parents=True, exist_ok=True)
            with index.open("a", encoding="utf-8") as versions:
                print(json.dumps(index_entry(package, crate)), file=versions)


def crate_file(package: Json) -> Path:
    name = f"{package['name']}-{package['version']}.crate"
    if not package["source"]:
        return Path(workspace.metadata()["target_directory"], "package", name)
    unpacked_from = Path(package["manifest_path"]).parents[1].name
    return Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"), "registry", "cache", unpacked_from, name)


def index_path(name: str) -> Path:
    """See https://doc.rust-lang.org/cargo/reference/registry-index.html for this and for an entry."""
    name = name.lower()
    folders = {1: "1", 2: "2", 3: f"3/{name[0]}"}.get(len(name), f"{name[:2]}/{name[2:4]}")
    return Path(folders, name)


def index_entry(package: Json, crate: Path) -> Json:
    dependencies = [
        {key: needed[key] for key in ["req", "features", "optional", "target", "kind"]}
        | ({"name": needed["rename"], "package": needed["name"]} if needed["rename"] else {"name": needed["name"]})
        | {"default_features": needed["uses_default_features"]}
        for needed in package["dependencies"]
    ]
    return {
        "name": package["name"],
        "vers": package["version"],
        "deps": dependencies,
        "features": package["features"],
        "links": package["links"],
        "cksum": hashlib.sha256(crate.read_bytes()).hexdigest(),
    }
