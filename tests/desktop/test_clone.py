"""The launchers and their set-up, in a clone whose .venv only notes what it is asked to do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.brawlboard.installations import wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has the zip instead.")

ROOT = Path(__file__).parents[2]
COPIED = ("desktop/set-up", "desktop/install.py", "pyproject.toml", "requirements.txt")
LAUNCHERS = ("Start Brawlboard.command", "Start Brawlboard.sh")
NOTING_PYTHON = """
echo "$*" >>calls
case "$*" in *"pip install"*) [ -e offline ] && exit 1 ;; esac
case "$*" in *numba*)
    mkdir -p .venv/arriving/lib/python3/site-packages/numba
    for _ in $(seq 600); do [ -e slow-wifi ] && sleep 0.1; done ;;
esac
exit 0
"""


def script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}")
    file.chmod(0o755)


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "Zoë's events"
    for folder in ("desktop", ".venv/lib/python3/site-packages"):
        (clone / folder).mkdir(parents=True)
    for name in (*COPIED, *LAUNCHERS):
        shutil.copy(ROOT / name, clone / name)
    script(clone / ".venv/bin/python", NOTING_PYTHON)
    (clone / ".venv/bin/pip").touch()
    return clone


def click(clone, launcher=LAUNCHERS[0], **variables):
    return subprocess.run(
        [clone / launcher],
        env={"PATH": os.environ["PATH"], "PYTHON": sys.executable} | variables,
        cwd="/",
        input="",
        capture_output=True,
        text=True,
        timeout=50,
    )


def calls(clone, words):
    return (clone / "calls").read_text().count(words)


def have_everything(clone):
    for part in ("product", "fast"):
        (clone / f".venv/has-{part}").touch()


def test_neither_click_waits_for_numba_which_arrives_whole(clone):
    numba = clone / ".venv/lib/python3/site-packages/numba"
    (clone / "slow-wifi").touch()

    click(clone)
    wait_until((clone / ".venv/arriving/lib/python3/site-packages/numba").exists)
    click(clone)

    assert calls(clone, "manage.py serve --open") == 2
    assert not numba.exists()
    (clone / "slow-wifi").unlink()
    wait_until((clone / ".venv/has-fast").exists)
    assert numba.exists()
    assert calls(clone, "pip install") == 2


def test_a_first_start_without_internet_says_so_and_can_be_tried_again(clone):
    (clone / "offline").touch()
    assert "Check the internet connection" in click(clone).stderr
    assert calls(clone, "serve") == 0

    (clone / "offline").unlink()
    assert click(clone).returncode == 0
    assert calls(clone, "serve") == 1


def test_an_update_without_internet_still_starts_and_is_tried_again(clone):
    have_everything(clone)
    os.utime(clone / ".venv/has-product", (0, 0))
    (clone / "offline").touch()
    assert "Going on with what is there" in click(clone).stdout

    (clone / "offline").unlink()
    click(clone)
    click(clone)

    assert (calls(clone, "serve"), calls(clone, "pip install")) == (3, 2)


def test_a_python_of_a_later_year_is_found_behind_an_old_one(clone, tmp_path):
    shutil.rmtree(clone / ".venv")
    script(tmp_path / "bin/python3", "exit 1")
    script(tmp_path / "bin/python3.25", '[ "$1" = -c ] || { echo chosen; exit 1; }')

    assert click(clone, PYTHON="", PATH=f"{tmp_path}/bin:{os.defpath}").stdout == "chosen\n"


def test_without_python_it_says_where_to_get_one(clone):
    assert "Install it from python.org" in click(clone, PYTHON="false").stderr


def test_on_a_linux_desktop_it_opens_a_window_for_itself(clone, tmp_path):
    have_everything(clone)
    script(tmp_path / "bin/xdg-terminal-exec", 'echo a window; exec "$@"')

    clicked = click(clone, LAUNCHERS[1], DISPLAY=":0", PATH=f"{tmp_path}/bin:{os.defpath}")

    assert (clicked.stdout, calls(clone, "serve --open")) == ("a window\n", 1)
