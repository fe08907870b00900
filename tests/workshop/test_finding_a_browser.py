import os

import pytest

from household.basics.errors import CannotStart
from household.workshop import chromium
from tests.support.stack import free_port


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH of a machine with no browser, where Playwright's download fails."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "playwright"))
    monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", f"http://127.0.0.1:{free_port()}")
    monkeypatch.delenv(chromium.VARIABLE, raising=False)
    monkeypatch.setattr(chromium, "USUAL_PLACES", ("chromium", "google-chrome"))
    return tmp_path


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def test_a_browser_that_does_not_start_is_passed_over(programs):
    script(programs / "chromium", "exit 1")
    working = script(programs / "google-chrome", "exit 0")

    assert chromium.installed() == working


def test_the_systems_package_is_the_last_resort_and_only_for_root(programs, monkeypatch):
    package = script(programs / "package", "exit 0")
    script(
        programs / "apt-get",
        f'case "$*" in *install*chromium*) /bin/cp "{package}" "{programs}/chromium";; esac',
    )

    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(CannotStart, match=chromium.VARIABLE):
        chromium.installed()

    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert chromium.installed() == str(programs / "chromium")
