"""The fighters that come with Brawlboard. CREDITS.md says where the facts come from."""

from fighters.catalogue.reader import (
    CatalogueFighter,
    catalogue_digest,
    fighters_by_name,
    find_fighter,
    house_fighter_nicknamed,
    read_catalogue,
)

__all__ = [
    "CatalogueFighter",
    "catalogue_digest",
    "fighters_by_name",
    "find_fighter",
    "house_fighter_nicknamed",
    "read_catalogue",
]
