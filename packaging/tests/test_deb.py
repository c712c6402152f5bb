"""The Debian package, under a real systemd in a container that has no network."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from trial import ROOT, eventually, package, play_a_knockout_and_open_pages, run

URL = "http://127.0.0.1:8765"
TENNIS = f"{URL}/umpire.tennis.v1.TennisService"


class Machine:
    def __init__(self, container):
        self.container = container
        self.umpire = ["docker", "exec", container, "umpire"]

    def sh(self, script):
        return run("docker", "exec", self.container, "sh", "-ec", script).strip()

    def fetch(self, url, message=None, *options):
        post = ["--json", json.dumps(message)] if message else []
        return run("docker", "exec", self.container, "curl", "--silent", "--fail", *post, *options, url)

    def install(self, deb):
        run("docker", "cp", deb, f"{self.container}:/root/umpire.deb")
        self.sh("dpkg --install /root/umpire.deb")

    def wait_until_ready(self):
        eventually(lambda: self.fetch(f"{URL}/readyz"))

    def service(self, name):
        return self.sh(f"systemctl show umpire --value --property {name}")

    def start_a_match(self):
        made = self.fetch(f"{TENNIS}/CreateMatch", {"players": ["Ann", "Bob"], "points": "11"})
        return {"matchId": json.loads(made)["scoreboard"]["matchId"]}

    def call_of(self, match):
        return json.loads(self.fetch(f"{TENNIS}/GetScoreboard", match))["scoreboard"]["call"]


@pytest.fixture
def machine():
    run(ROOT / ".ci/stand-ins/make", "systemd")
    # systemd needs to mount, for its own control groups and for the service's sandbox.
    options = ["--network=none", "--cap-add=SYS_ADMIN", "--cgroupns=private", "--security-opt=apparmor=unconfined"]
    container = run("docker", "run", "--detach", *options, "--tmpfs=/run", "umpire-stand-in-systemd").strip()
    try:
        machine = Machine(container)
        eventually(lambda: machine.sh("systemctl is-active basic.target"))
        machine.install(package("*.deb"))
        machine.wait_until_ready()
        yield machine
    finally:
        run("docker", "rm", "--force", container)


@pytest.fixture
def later_deb():
    """The same package under a higher version."""
    run("dpkg-deb", "--raw-extract", package("*.deb"), "later")
    control = Path("later/DEBIAN/control")
    control.write_text(re.sub(r"(?m)^Version: .*", r"\g<0>+1", control.read_text()))
    run("dpkg-deb", "-Znone", "--build", "later", "later.deb")
    return "later.deb"


def test_it_starts_as_its_own_user_in_a_sandbox(machine):
    play_a_knockout_and_open_pages(machine.umpire, URL, machine.fetch)
    assert machine.service("UnitFileState") == "enabled"
    process = f"/proc/{machine.service('MainPID')}"
    owners = machine.sh(f"stat --format '%U %a' {process} /var/lib/umpire /etc/default/umpire")
    assert owners.splitlines() == ["umpire 555", "umpire 700", "root 600"]
    status = machine.sh(f"cat {process}/status")
    for line in ["NoNewPrivs:\t1", "CapBnd:\t0000000000000000"]:
        assert line in status
    assert re.search(r"(?m)^\S+ / \S+ ro,", machine.sh(f"cat {process}/mounts"))
    # This fails above an exposure of 1.5, out of 10.
    machine.sh("systemd-analyze verify --man=no umpire.service; systemd-analyze security --threshold=15 umpire")
    assert machine.sh("dpkg --verify umpire") == ""


def test_an_upgrade_keeps_the_games_and_the_settings(machine, later_deb):
    match = machine.start_a_match()
    machine.sh("sed -i 's/^#UMPIRE_API_KEY=/UMPIRE_API_KEY=the-clubs-own-key/' /etc/default/umpire")
    before = machine.service("MainPID")

    machine.install(later_deb)
    machine.wait_until_ready()
    assert machine.service("MainPID") != before
    assert machine.call_of(match) == "Thirty-Love"
    with pytest.raises(subprocess.CalledProcessError):
        machine.start_a_match()
    machine.fetch(f"{TENNIS}/CreateMatch", {"players": ["Cleo", "Dev"]}, "--header", "x-api-key: the-clubs-own-key")


def test_an_upgrade_leaves_a_disabled_service_off(machine, later_deb):
    machine.sh("systemctl disable --now umpire")
    machine.install(later_deb)
    assert (machine.service("UnitFileState"), machine.service("ActiveState")) == ("disabled", "inactive")


def test_games_outlast_a_crash_and_a_purge(machine):
    match = machine.start_a_match()
    machine.sh("systemctl kill --signal=KILL umpire")
    eventually(lambda: machine.sh("systemctl show umpire | grep -x NRestarts=1"))
    machine.wait_until_ready()
    assert machine.call_of(match) == "Thirty-Love"

    assert "are kept" in machine.sh("dpkg --purge umpire")
    assert machine.service("ActiveState") == "inactive"
    machine.install(package("*.deb"))
    machine.wait_until_ready()
    assert machine.call_of(match) == "Thirty-Love"


def test_a_backup_is_restored_as_the_manual_says(machine):
    manual = (ROOT / "docs/install.md").read_text()
    back_up, restore = [
        block.replace("sudo ", "") for block in re.findall(r"(?s)```sh\n([^`]*store copy.*?)```", manual)
    ]
    kept = machine.start_a_match()
    machine.sh(back_up)
    later = machine.start_a_match()

    with pytest.raises(subprocess.CalledProcessError):
        machine.sh(restore.replace("BACKUP", "/no/such/backup"))
    assert machine.call_of(later) == "Thirty-Love"

    machine.sh(restore.replace("BACKUP", "/var/backups/umpire-*"))
    machine.wait_until_ready()
    assert machine.call_of(kept) == "Thirty-Love"
    with pytest.raises(subprocess.CalledProcessError):
        machine.call_of(later)


def test_a_bad_setting_is_named_and_not_tried_again(machine):
    machine.sh("echo UMPIRE_RETAIN=soon >>/etc/default/umpire; systemctl restart umpire || true")
    eventually(lambda: machine.sh("systemctl is-failed umpire"))
    eventually(lambda: machine.sh("journalctl --unit umpire | grep \"'soon' for '--retain\""))
    assert machine.service("NRestarts") == "0"
