"""What users install works with the checkout gone."""

import os
import shutil
import subprocess

import pytest
import servers
from servers import ROOT, Chshift

pytestmark = pytest.mark.long


def output_of(*command, **options):
    return subprocess.run(
        [str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """From a clone of the last commit: `prefix` by `make install`, and `deb` as the package's files."""
    folder = tmp_path_factory.mktemp("installed")
    make = ["make", "-s", f"-j{os.cpu_count()}", "-C", folder / "clone"]
    output_of("git", "clone", "-q", ROOT.as_uri(), folder / "clone")
    output_of(*make, "install", f"PREFIX={folder}/prefix/usr", f"SYSCONFDIR={folder}/prefix/etc")
    output_of(*make, "deb")
    shutil.move(next(folder.glob("clone/build/chshift_*.deb")), folder / "chshift.deb")
    shutil.rmtree(folder / "clone")
    output_of("dpkg-deb", "--extract", folder / "chshift.deb", folder / "deb")
    return folder


@pytest.mark.parametrize("way", ["prefix", "deb"])
def test_the_installed_program_serves(installed, way, postgres, monkeypatch):
    root = installed / way
    monkeypatch.setattr(servers, "CHSHIFT", root / "usr/bin/chshift")
    output_of(servers.CHSHIFT, "serve", "--check", "--config", root / "etc/chshift/chshift.yaml")
    with Chshift(postgres.url) as chshift:
        assert chshift.sql("SELECT toDateTime(0, 'Asia/Tokyo')") == "1970-01-01 09:00:00\n"
    for file in ("include/chshift.h", "lib/libchshift.so", "lib/pkgconfig/chshift.pc", "share/doc/chshift/LICENSE"):
        assert (root / "usr" / file).exists()


def test_the_package_asks_for_its_libraries(installed):
    depends = output_of("dpkg-deb", "--field", installed / "chshift.deb", "Depends")
    assert all(name in depends for name in ("libpq5", "libmariadb3", "libsqlite3-0", "libunistring", "tzdata"))
    assert "Inst chshift" in output_of("apt-get", "--simulate", "install", installed / "chshift.deb")


def test_systemd_accepts_the_unit(installed):
    unit = installed / "prefix/usr/lib/systemd/system/chshift.service"
    result = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    output_of("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)


def test_completion_and_the_man_page_know_each_command(installed):
    share, program = installed / "deb/usr/share", installed / "deb/usr/bin/chshift"

    def complete(*words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _chshift "$1"; echo "${COMPREPLY[@]}"'
        return output_of("bash", "-c", script, share / "bash-completion/completions/chshift", program, *words).split()

    assert len(complete("")) == 8
    for command in complete(""):
        assert f".B {command}\n" in (share / "man/man1/chshift.1").read_text()
        assert complete(command, "--")


@pytest.mark.parametrize("profile", ["starrocks", "doris", "citus", "migration"])
def test_the_compose_file_is_valid(profile):
    services = output_of("docker-compose", "--profile", profile, "config", "--services", cwd=ROOT).split()
    assert {"postgres", "chshift", "grafana", f"chshift-{profile}"} <= set(services)
