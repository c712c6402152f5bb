"""The crates install with cargo. Unoptimised, which proves as much of the packages in a fraction of the time."""

import json
import os

import pytest
from trial import ROOT, package, play_a_knockout_and_open_pages, run, serving


@pytest.mark.parametrize("source", [[], ["--git", ROOT.as_uri()]], ids=["registry", "git"])
def test_cargo_installs_it(source, tmp_path):
    # Both take other people's crates from the registry, so the second build reuses the first's.
    registry = [
        '--config=source.crates-io.replace-with="local"',
        f"--config=source.local.local-registry={json.dumps(str(package('registry')))}",
    ]
    # Cargo would take an earlier crate of the same version, unpacked or built, for this one.
    fresh = {name: str(tmp_path.parent / name) for name in ["CARGO_HOME", "CARGO_TARGET_DIR"]}
    profile = ["--debug", "--config=profile.dev.debug=false", "--config=profile.dev.incremental=false"]
    run("cargo", "install", "umpire", *source, *registry, *profile, "--locked", "--root=.", env=os.environ | fresh)

    umpire = [tmp_path / "bin" / "umpire"]
    with serving(umpire, "games") as url:
        play_a_knockout_and_open_pages(umpire, url)
