"""Reads the catalogue's data files. Needs no database."""

import csv
import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fighters.names import name_key, name_meant, unknown_fighter

PUBLISHED_FILE = Path(__file__).with_name("published.csv")
BY_NAME_FILE = Path(__file__).with_name("by_name.csv")
HOUSE_FILE = Path(__file__).with_name("house.toml")


@dataclass(frozen=True, slots=True)
class CatalogueFighter:
    name: str
    set_name: str
    recipe: str
    tournament_legal: bool
    special: str = ""
    biography: str = ""
    is_house: bool = False
    short_names: tuple[str, ...] = ()


@cache
def read_catalogue() -> tuple[CatalogueFighter, ...]:
    """Those whom the engine can play: the published fighters, and then the house fighters."""
    return _published_fighters(PUBLISHED_FILE) + _house_fighters()


@cache
def fighters_by_name() -> tuple[CatalogueFighter, ...]:
    """Published fighters whose rules the engine lacks. They have no recipe, and may still enter."""
    return _published_fighters(BY_NAME_FILE)


def find_fighter(name: str) -> CatalogueFighter:
    """The fighter of that name, whatever its case and spacing. Raises NotFound."""
    fighter = _by_key().get(name_key(name)) or house_fighter_nicknamed(name)
    if fighter:
        return fighter
    known = [each.name for each in _by_key().values()]
    if meant := name_meant(name, known):
        return _by_key()[name_key(meant)]
    raise unknown_fighter(name, known)


def house_fighter_nicknamed(name: str) -> CatalogueFighter | None:
    """The house fighter who goes by this short name, such as "Ember"."""
    key = name_key(name)
    return next(
        (each for each in _house_fighters() if key in map(name_key, each.short_names)), None
    )


def catalogue_digest() -> str:
    """A fingerprint of the data files, which changes when a release changes them."""
    files = (PUBLISHED_FILE, BY_NAME_FILE, HOUSE_FILE)
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()


@cache
def _by_key() -> dict[str, CatalogueFighter]:
    return {name_key(each.name): each for each in read_catalogue() + fighters_by_name()}


def _published_fighters(path: Path) -> tuple[CatalogueFighter, ...]:
    with path.open(encoding="utf-8", newline="") as file:
        return tuple(
            CatalogueFighter(
                name=row["name"],
                set_name=row["set"],
                recipe=row.get("recipe", ""),
                tournament_legal=row["tournament_legal"] == "yes",
                special=row.get("special", ""),
            )
            for row in csv.DictReader(file)
        )


@cache
def _house_fighters() -> tuple[CatalogueFighter, ...]:
    house = tomllib.loads(HOUSE_FILE.read_text(encoding="utf-8"))
    return tuple(
        CatalogueFighter(
            name=entry["name"],
            set_name=house["set"],
            recipe=entry["recipe"],
            tournament_legal=True,
            biography=entry["biography"],
            is_house=True,
            short_names=tuple(entry["short_names"]),
        )
        for entry in house["fighter"]
    )
