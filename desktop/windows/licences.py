"""The zip's Licences folder: a list of its parts, and the terms that each came with."""

import re
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple

# What conda-forge's Python brings along and the zip leaves out.
LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "ucrt", "vc"}
LEFT_OUT |= {"wheel"}
IN_THE_PUBLIC_DOMAIN = {"libsqlite"}
TERMS = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


class Component(NamedTuple):
    name: str
    version: str
    texts: list[Path]


def gather_licences(folder: Path, conda_packages: list[dict[str, Any]], wheels: Path) -> None:
    licences = folder / "Licences"
    licences.mkdir()
    lines = ["Brawlboard is made with these parts. Each one's terms are in its folder here.", ""]
    parts = [*_from_conda(conda_packages), *_from_wheels(wheels)]
    for name, version, texts in sorted(parts, key=lambda part: part.name.lower()):
        if not texts and name not in IN_THE_PUBLIC_DOMAIN:
            sys.exit(f"{name} came without its licence, so it cannot go in the zip.")
        lines.append(f"{name} {version}" + ("" if texts else ", which is in the public domain"))
        for number, text in enumerate(texts, start=1):
            (licences / name).mkdir(exist_ok=True)
            shutil.copy(text, licences / name / f"{number}-{text.name}")
    shutil.copy(wheels / "fighters/catalogue/CREDITS.md", licences / "Fighters.txt")
    (licences / "Parts.txt").write_text("\n".join(lines), encoding="utf-8", newline="\r\n")


def _from_conda(packages: list[dict[str, Any]]) -> Iterator[Component]:
    for package in packages:
        if package["name"] not in LEFT_OUT:
            found = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield Component(
                package["name"], package["version"], sorted(filter(Path.is_file, found))
            )


def _from_wheels(wheels: Path) -> Iterator[Component]:
    for wheel in distributions(path=[str(wheels)]):
        if wheel.name != "brawlboard":
            named = [Path(file.locate()) for file in wheel.files or () if TERMS.search(str(file))]
            texts = [file for file in named if file.is_file() and file.suffix != ".py"]
            yield Component(wheel.name, wheel.version, texts)
