import doctest
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_examples_in_the_guide_run():
    outcome = doctest.testfile(str(ROOT / "docs" / "engine.md"), module_relative=False)

    assert outcome.attempted > 20
    assert outcome.failed == 0


def test_the_engine_and_its_bots_load_no_django():
    script = "import sys, games.engine, games.bots.play; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
