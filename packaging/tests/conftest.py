import shutil

import pytest
from trial import package


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def unpacked(tmp_path):
    """The archive's folder, in a place whose name has a space and an accent, as a user's may."""
    place = tmp_path / "Zoë's downloads"
    shutil.unpack_archive(package("*.tar.gz", "*.zip"), place)
    [folder] = place.iterdir()
    return folder
