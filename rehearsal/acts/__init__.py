"""The weekend, in order. Each act's docstring is its line in the programme."""

from rehearsal.acts import (
    champions,
    crash,
    multiplayer,
    paper,
    phones,
    registration,
    swiss,
    swiss_six,
    top_sixteen,
)

ACTS = [
    registration.open_the_doors,
    phones.brawl_on_phones,
    paper.hand_in_cards,
    swiss.start_the_swiss,
    crash.lose_the_laptop,
    swiss.finish_the_swiss,
    top_sixteen.play_the_cut,
    swiss_six.change_fighters,
    multiplayer.fill_the_tables,
    champions.crown_them,
]
