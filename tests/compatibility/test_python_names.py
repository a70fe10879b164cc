import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from brawlboard.moved import MOVED

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def lines_of(path):
    return [
        line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")
    ]


def broken(line):
    module, _, rest = line.partition(":")
    name, *arguments = rest.split()
    try:
        found = getattr(import_module(module), name)
    except (ImportError, AttributeError):
        return True
    if not arguments:
        return False
    taken = list(inspect.signature(found).parameters)
    by_position = [argument for argument in arguments if not argument.endswith("=")]
    by_name = {argument.rstrip("=") for argument in arguments}
    return taken[: len(by_position)] != by_position or not by_name <= set(taken)


@pytest.mark.parametrize("names", sorted(HERE.glob("names/*.*.*.txt")), ids=lambda path: path.stem)
def test_every_released_name_imports_from_its_old_path_with_its_arguments(names):
    exempt = set(lines_of(HERE / "names" / "needed-the-lock.txt"))
    promised = [line for line in lines_of(names) if line.split()[0] not in exempt]
    assert len(promised) > 1000
    assert [line for line in promised if broken(line)] == []


def test_an_old_package_offers_its_old_modules():
    from tournaments.services import reports

    assert reports.report_result.__module__.startswith("tournaments.results.")


def test_the_project_uses_no_old_path():
    imported = re.compile(r"^\s*from ([\w.]+) import (\w+)", re.MULTILINE)
    uses = [
        f"{path}: {module}.{name}"
        for folder in ("brawlboard", "fighters", "games", "tournaments", "benchmarks", "tests")
        for path in (ROOT / folder).rglob("*.py")
        if HERE not in path.parents
        for module, name in imported.findall(path.read_text("utf-8"))
        if module in MOVED or f"{module}.{name}" in MOVED
    ]
    assert uses == []
