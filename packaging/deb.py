"""The Debian package: the archive's contents in their usual places, and a systemd service."""

import gzip
import hashlib
import tempfile
from pathlib import Path
from string import Template

import notices
import workspace
from workspace import HERE

DEBIAN = HERE / "debian"
DOC = "usr/share/doc/umpire"
SCRIPTS = ["postinst", "prerm", "postrm"]
SETTINGS = "etc/default/umpire"


def make(contents: Path, output: Path) -> None:
    sources = {
        "usr/bin/umpire": contents / "umpire",
        "lib/systemd/system/umpire.service": DEBIAN / "umpire.service",
        SETTINGS: DEBIAN / "settings",
        "usr/share/bash-completion/completions/umpire": contents / "completions/umpire.bash",
        "usr/share/fish/vendor_completions.d/umpire.fish": contents / "completions/umpire.fish",
        "usr/share/zsh/vendor-completions/_umpire": contents / "completions/_umpire",
        f"{DOC}/README.md": contents / "README.md",
        f"{DOC}/THIRD-PARTY.txt": contents / "THIRD-PARTY.txt",
    }
    sources |= {f"{DOC}/{page.relative_to(contents)}": page for page in contents.glob("docs/**/*.*")}
    files = {name: source.read_bytes() for name, source in sources.items()}
    files[f"{DOC}/copyright"] = (DEBIAN / "copyright").read_bytes() + (contents / "LICENSE-MIT").read_bytes()
    for page in contents.glob("man/man1/*"):
        files[f"usr/share/man/man1/{page.name}.gz"] = gzip.compress(page.read_bytes(), mtime=0)
    files |= control_files(files)

    modes = {"usr/bin/umpire": 0o755, SETTINGS: 0o600}
    modes |= {f"DEBIAN/{script}": 0o755 for script in SCRIPTS}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        for path in [root, *root.rglob("*")]:
            path.chmod(0o755 if path.is_dir() else modes.get(str(path.relative_to(root)), 0o644))
        # The dpkg of Debian 11 cannot read zstd, which is Ubuntu's default.
        workspace.run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, output)


def control_files(files: dict[str, bytes]) -> dict[str, bytes]:
    control = Template((DEBIAN / "control").read_text(encoding="utf-8")).substitute(
        # To dpkg, only a tilde makes 1.0.0-rc.1 come before 1.0.0.
        version=workspace.version().replace("-", "~"),
        architecture=workspace.run("dpkg", "--print-architecture").strip(),
        size=sum(map(len, files.values())) // 1024,
        c_library=notices.c_library_version(),
    )
    sums = [f"{hashlib.md5(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()) if name != SETTINGS]
    texts = {"control": control, "conffiles": f"/{SETTINGS}\n", "md5sums": "".join(sums)}
    texts |= {script: (DEBIAN / script).read_text(encoding="utf-8") for script in SCRIPTS}
    return {f"DEBIAN/{name}": text.encode() for name, text in texts.items()}
