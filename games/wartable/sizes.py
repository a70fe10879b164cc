"""The fields for a squad's secret sizes, and reading them back."""

from collections.abc import Mapping

from brawlboard.core.i18n import gettext as _
from games.dicetable.answers import read_number
from games.dicetable.questions import Picker
from games.engine import Lineup
from games.engine.reading import Json
from games.engine.wargame.muster import Muster


def _own_lineups(muster: Muster, seat: int) -> dict[int, Lineup]:
    unsized = muster.unsized.items()
    return {fighter: lineup for fighter, lineup in unsized if muster.recruits[fighter].seat == seat}


def size_pickers(muster: Muster, seat: int) -> dict[int, list[Picker]]:
    """By fighter."""
    label = _("%(name)s: size of %(die)s")
    pickers = {}
    for fighter, lineup in _own_lineups(muster, seat).items():
        swings = [(letter, letter, sizes) for letter, sizes in lineup.swing_choices.items()]
        options = [
            (str(place), "/".join(map(str, sizes)), sizes)
            for place, sizes in enumerate(lineup.option_choices)
        ]
        pickers[fighter] = [
            Picker(f"size-{fighter}-{key}", label % {"name": lineup.name, "die": die}, sizes)
            for key, die, sizes in (*swings, *options)
        ]
    return pickers


def read_squad_sizes(muster: Muster, seat: int, fields: Mapping[str, str]) -> list[Json]:
    def size(fighter: int, key: object) -> int:
        return read_number(fields, f"size-{fighter}-{key}")

    return [
        {
            "fighter": fighter,
            "swing": {letter: size(fighter, letter) for letter in lineup.swing_choices},
            "option": [size(fighter, place) for place in range(len(lineup.option_choices))],
        }
        for fighter, lineup in _own_lineups(muster, seat).items()
    ]
