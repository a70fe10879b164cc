"""A throwaway Windows, with what Wine 8 lacks and a real one has. None of it goes in the zip."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from desktop.windows import RUNTIME

LINKER = "x86_64-w64-mingw32-ld"
DEBIAN_PACKAGES = {"wine": "wine and wine64", LINKER: "binutils-mingw-w64-x86-64"}
# Rust's programs take their random numbers from here.
FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
OVERRIDES = (
    "ucrtbase=n,b",  # Wine's own lacks functions that numpy calls.
    "wbemprox=d",  # Python asks it for the name of the processor, and Wine then crashes.
    # Wine has these and a new Windows has not, so they must come from the zip.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,vcomp140=n",
    "mscoree,mshtml,winemenubuilder.exe=d",  # Or it offers downloads, and edits your menus.
)


@dataclass
class Wine:
    prefix: Path

    @property
    def drive(self) -> Path:
        return self.prefix / "drive_c"

    @property
    def environment(self) -> dict[str, str]:
        """Without the shell's own settings, which could point at a real event's database."""
        ours = ("DATABASE_URL", "BRAWLBOARD_", "PYTHON", "WINE", "DISPLAY", "WAYLAND_DISPLAY")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return inherited | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
            "LC_ALL": "C.UTF-8",
        }

    def start(self, *command: object, **options: Any) -> subprocess.Popen[bytes]:
        options["env"] = self.environment | options.get("env", {})
        return subprocess.Popen(["wine", *map(str, command)], **options)

    def windows_path(self, path: Path) -> str:
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:", path))

    def switch_off(self) -> None:
        """Ends every program in this prefix at once, and no other."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.environment)


@contextmanager
def new_wine() -> Iterator[Wine]:
    for program, packages in DEBIAN_PACKAGES.items():
        if not shutil.which(program):
            sys.exit(f"This needs {program}. On Debian, install {packages}.")
    with tempfile.TemporaryDirectory(prefix="brawlboard-wine-") as scratch:
        wine = Wine(Path(scratch) / "prefix")
        try:
            _install(wine, Path(scratch))
            yield wine
        finally:
            wine.switch_off()


def _install(wine: Wine, scratch: Path) -> None:
    quietly: Any = {"env": wine.environment, "check": True, "stderr": subprocess.DEVNULL}
    subprocess.run(["wine", "winecfg", "-v", "win10"], **quietly)
    wine.switch_off()
    for font in Path("/usr/share/fonts").rglob("DejaVuSans*.ttf"):  # Its folder of fonts is empty.
        shutil.copy(font, wine.drive / "windows/Fonts")
    system = wine.drive / "windows/system32"
    (system / "ucrtbase.dll").unlink()
    shutil.copy(RUNTIME / "ucrtbase.dll", system)
    if not (library := system / "bcryptprimitives.dll").exists():
        (definition := scratch / "forwarder.def").write_text(FORWARDER, encoding="ascii")
        subprocess.run([LINKER, "--shared", "--entry", "0", "-o", library, definition], check=True)
