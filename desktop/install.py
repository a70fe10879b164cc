"""Installs into a clone's .venv whatever is missing or out of date, for make and the launcher.

It runs before anything is installed, so it uses the standard library alone.
"""

import argparse
import fcntl
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

VENV = Path(".venv")
PYTHON = VENV / "bin" / "python"
SCRATCH = Path("build")
DECLARATIONS = (Path("pyproject.toml"), Path("requirements.txt"))
NICENESS = 15


def install_product() -> bool:
    say("Installing Brawlboard into .venv. The first time takes a minute, and needs the internet.")
    # Its Python is a link, which leads nowhere once the system's has been upgraded.
    afresh = ["--clear"] if PYTHON.is_symlink() and not PYTHON.exists() else []
    has_venv = not afresh and (VENV / "bin" / "pip").exists()
    if not has_venv and not run(sys.executable, "-m", "venv", *afresh, VENV):
        sys.exit("Python could not make the folder .venv, as it says above.")
    if pip("--editable", "."):
        run(PYTHON, "-m", "compileall", "-q", "brawlboard", "fighters", "games", "tournaments")
        return True
    if not stamp("product").exists():
        sys.exit("Brawlboard could not be installed. Check the internet connection, and try again.")
    say("What it depends on could not be brought up to date. Going on with what is there.")
    return False


def install_dev() -> bool:
    say("Installing the test and lint tools.")
    return pip("--editable", ".[dev]") or sys.exit("They could not be installed.")


def install_fast() -> bool:
    """Aside first, so that a running server never finds half of numba, nor Ctrl-C leaves half."""
    extras = tomllib.loads(DECLARATIONS[0].read_text("utf-8"))["project"]["optional-dependencies"]
    aside = VENV / "arriving"
    shutil.rmtree(aside, ignore_errors=True)
    if not pip("--only-binary", ":all:", "--prefix", aside, *extras["fast"]):
        say("Numba could not be installed. Everything works without it, but the lab is slower.")
        return False
    [packages] = VENV.glob("lib/*/site-packages")
    arrivals = aside.glob("lib*/*/site-packages/*")
    for part in sorted(arrivals, key=lambda part: (part.suffix == ".dist-info", part.name)):
        shutil.rmtree(packages / part.name, ignore_errors=True)
        part.replace(packages / part.name)
    shutil.rmtree(aside, ignore_errors=True)
    # Numba compiles on first use, and a first opponent should not have to wait for that.
    duel = "--variant duel --fighter Avis --fighter Hammer --player strong --games 1 --seed 1"
    return run(PYTHON, "manage.py", "simulate", *duel.split(), "--json", output=subprocess.DEVNULL)


PARTS: dict[str, Callable[[], bool]] = {
    "product": install_product,
    "dev": install_dev,
    "fast": install_fast,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--meanwhile", choices=PARTS, help="a part not to wait for")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if is_due(part):
            with one_at_a_time():
                if is_due(part) and PARTS[part]():
                    stamp(part).touch()
    if arguments.meanwhile and is_due(arguments.meanwhile):
        leave_installing(arguments.meanwhile)


def stamp(part: str) -> Path:
    return VENV / f"has-{part}"


def is_due(part: str) -> bool:
    if not (PYTHON.exists() and stamp(part).exists()):
        return True
    return any(file.stat().st_mtime > stamp(part).stat().st_mtime for file in DECLARATIONS)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A second click waits for the first one's pip."""
    SCRATCH.mkdir(exist_ok=True)
    with (SCRATCH / "install.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for an installation that is already under way.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def leave_installing(part: str) -> None:
    SCRATCH.mkdir(exist_ok=True)
    with (SCRATCH / f"install-{part}.log").open("w") as log:
        subprocess.Popen(
            [sys.executable, __file__, part],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            preexec_fn=lambda: os.nice(NICENESS),
        )


def pip(*arguments: object) -> bool:
    quietly = ("--quiet", "--disable-pip-version-check", "--no-warn-script-location")
    return run(
        PYTHON, "-m", "pip", "install", *quietly, "--constraint", DECLARATIONS[1], *arguments
    )


def run(*command: object, output: int | None = None) -> bool:
    return subprocess.run(list(map(str, command)), stdout=output).returncode == 0


def say(message: str) -> None:
    print(message, flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
