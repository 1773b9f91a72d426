"""The Debian package, and the installed unit."""

import subprocess

import pytest
import servers
from servers import ROOT, Chshift

pytestmark = pytest.mark.long


def test_the_packaged_program_serves(postgres, tmp_path, monkeypatch):
    subprocess.run(["make", "-s", "deb"], cwd=ROOT, check=True)
    package = max(ROOT.glob("build/chshift_*.deb"), key=lambda path: path.stat().st_mtime)
    assert b"libpq5" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"])
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path], check=True)
    monkeypatch.setattr(servers, "CHSHIFT", tmp_path / "usr/bin/chshift")
    subprocess.run([servers.CHSHIFT, "serve", "--check", "--config", tmp_path / "etc/chshift/chshift.yaml"], check=True)
    with Chshift(postgres.url) as chshift:
        assert chshift.sql("SELECT 1") == "1\n"


def test_systemd_accepts_the_unit(tmp_path):
    subprocess.run(["make", "-s", "install", f"PREFIX={tmp_path}", f"SYSCONFDIR={tmp_path}"], cwd=ROOT, check=True)
    verify = ["systemd-analyze", "verify", "--man=no", tmp_path / "lib/systemd/system/chshift.service"]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
