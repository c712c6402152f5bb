#!/usr/bin/env python3
"""Writes the public protos as types for the pages, with `buf`. With `--check`, fails if those on disk are stale."""

import json
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A part of a FileDescriptorSet, as JSON.
Descriptor = dict[str, Any]

FOLDER = Path(__file__).resolve().parent
HEADER = "// Generated from the protos by generate.py. Do not edit.\n"
PUBLIC_PACKAGE = re.compile(r"umpire\.(?!options)(\w+)\.v1")
# JSON has every other scalar as a number.
SCALARS = {"TYPE_BOOL": "boolean"} | {
    f"TYPE_{name}": "string" for name in ("STRING", "BYTES", "INT64", "UINT64", "SINT64", "FIXED64", "SFIXED64")
}
WRITTEN_AS_TEXT = {f".google.protobuf.{name}" for name in ("Timestamp", "Duration", "FieldMask")}


class Module:
    """The types of one package, such as `draw` for `umpire.draw.v1`."""

    def __init__(self, name: str, files: list[Descriptor], always_sent: dict[str, list[str]]) -> None:
        self.name = name
        self.files = files
        self.always_sent = dict(always_sent)
        self.imports: set[str] = set()

    def text(self) -> str:
        parts = [part for file in self.files for part in self.types(file, "")]
        parts += [self.service(service) for file in self.files for service in file.get("service", [])]
        if self.always_sent:
            sys.exit(f"always-sent.toml: {self.name} has no message called {', '.join(self.always_sent)}")
        return "\n".join([HEADER + imports(self.imports), *parts])

    def types(self, parent: Descriptor, prefix: str) -> Iterator[str]:
        for enum in parent.get("enumType", []):
            # JSON leaves out a field that holds the zero value.
            values = "".join(f'\n  | "{value["name"]}"' for value in enum["value"] if value.get("number"))
            yield f"export type {prefix}{enum['name']} ={values};\n"
        for message in parent.get("messageType", []) + parent.get("nestedType", []):
            name = prefix + message["name"]
            yield from self.types(message, f"{name}_")
            yield self.message(name, message)

    def message(self, name: str, message: Descriptor) -> str:
        if message.get("options", {}).get("mapEntry"):
            return f"export type {name} = Record<string, {self.type_of(message['field'][1])}>;\n"
        fields = {field["jsonName"]: field for field in message.get("field", [])}
        sent = set(self.always_sent.pop(name, []))
        if unknown := sent - fields.keys():
            sys.exit(f"always-sent.toml: {self.name}.{name} has no field called {', '.join(sorted(unknown))}")
        maps = {nested["name"] for nested in message.get("nestedType", []) if nested.get("options", {}).get("mapEntry")}
        lines = []
        for key, field in fields.items():
            is_list = field["label"] == "LABEL_REPEATED" and field.get("typeName", "").split(".")[-1] not in maps
            is_whole_reply = name.endswith("Response") and len(fields) == 1 and field["type"] == "TYPE_MESSAGE"
            mark = "" if key in sent or (is_whole_reply and not is_list) else "?"
            lines.append(f"  {key}{mark}: {self.type_of(field)}{'[]' if is_list else ''};\n")
        return f"export interface {name} {{\n{''.join(lines)}}}\n"

    def service(self, service: Descriptor) -> str:
        lines = []
        for kind, streams in (("unary", False), ("streams", True)):
            lines.append(f"  {kind}: {{\n")
            for method in service["method"]:
                if method.get("serverStreaming", False) == streams:
                    request, reply = self.named(method["inputType"]), self.named(method["outputType"])
                    lines.append(f"    {method['name']}: {{ request: {request}; reply: {reply} }};\n")
            lines.append("  };\n")
        return f"export interface {service['name']} {{\n{''.join(lines)}}}\n"

    def type_of(self, field: Descriptor) -> str:
        return self.named(field["typeName"]) if "typeName" in field else SCALARS.get(field["type"], "number")

    def named(self, full_name: str) -> str:
        if full_name in WRITTEN_AS_TEXT:
            return "string"
        _, root, module, _, *path = full_name.split(".")
        if root != "umpire":
            sys.exit(f"generate.py does not know how JSON writes {full_name}")
        if module == self.name:
            return "_".join(path)
        self.imports.add(module)
        return f"{module}.{'_'.join(path)}"


def imports(modules: set[str]) -> str:
    return "".join(f'import type * as {module} from "./{module}.js";\n' for module in sorted(modules))


def services(packages: dict[str, list[Descriptor]]) -> str:
    lines = [
        f'  "{file["package"]}.{service["name"]}": {name}.{service["name"]};\n'
        for name, files in packages.items()
        for file in files
        for service in file.get("service", [])
    ]
    return f"{HEADER}{imports(set(packages))}\nexport interface Services {{\n{''.join(lines)}}}\n"


def generate() -> dict[Path, str]:
    command = ["buf", "build", "--exclude-source-info", "--output", "-#format=json"]
    image = json.loads(subprocess.run(command, cwd=FOLDER.parents[1], stdout=subprocess.PIPE, check=True).stdout)
    packages = defaultdict(list)
    for file in sorted(image["file"], key=lambda file: file["name"]):
        if public := PUBLIC_PACKAGE.fullmatch(file["package"]):
            packages[public[1]].append(file)
    always_sent = tomllib.loads((FOLDER / "always-sent.toml").read_text())
    texts = {name: Module(name, files, always_sent.get(name, {})).text() for name, files in packages.items()}
    texts["services"] = services(packages)
    return {FOLDER / f"{name}.d.ts": text for name, text in texts.items()}


def main() -> None:
    wanted = generate()
    found = {path: path.read_text() for path in FOLDER.glob("*.d.ts")}
    stale = sorted(path for path in wanted.keys() | found.keys() if wanted.get(path) != found.get(path))
    if stale and "--check" in sys.argv[1:]:
        sys.exit(f"Stale: {', '.join(path.name for path in stale)}. Run gateway/web-types/generate.py.")
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
