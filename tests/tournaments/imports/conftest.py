import pytest

from tests.factories import FighterFactory
from tests.tournaments.doings import command


@pytest.fixture
def fighters(db):
    return [FighterFactory(name=name) for name in ("Avis", "Hammer", "Kith")]


@pytest.fixture
def load(tmp_path):
    """`load("results", text, "--again")` imports into "con". A slash ends a line of the text."""

    def load(what, content, *options, slug="con"):
        data = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
        (file := tmp_path / "sheet").write_bytes(data)
        return command(f"import-{what}", slug, file, *options)

    return load
