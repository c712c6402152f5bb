"""The Linux binary asks nothing of the distribution. These need root, for chroot."""

import os
import shutil

from trial import play_a_knockout_and_open_pages, run, serving


def test_it_runs_with_no_libraries_and_ignores_the_plug_ins_for_names(unpacked, tmp_path):
    root = tmp_path / "root"
    (root / "etc").mkdir(parents=True)
    (root / "dev").mkdir()
    for name in ["/dev/random", "/dev/urandom"]:
        device = os.stat(name)
        os.mknod(f"{root}{name}", device.st_mode, device.st_rdev)
    shutil.copy(unpacked / "umpire", root)
    (root / "etc/hosts").write_text("127.0.0.1 localhost\n")
    # Whoever follows this line finds no name at all.
    (root / "etc/nsswitch.conf").write_text("hosts: foreign [UNAVAIL=return] files\n")
    umpire = ["chroot", root, "/umpire"]
    with serving(umpire, "/games") as url:
        play_a_knockout_and_open_pages(umpire, url.replace("127.0.0.1", "localhost"))


def test_man_shows_each_command(unpacked):
    for page, words in [
        ("umpire", "umpire-serve(1)"),
        ("umpire-serve", "UMPIRE_LAN"),
        ("umpire-draw-create", "--entrants"),
    ]:
        assert words in run("man", "--manpath", unpacked / "man", "--no-hyphenation", "--encoding=ascii", page)
