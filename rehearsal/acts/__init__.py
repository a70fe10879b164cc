"""The weekend, in order. Each act's docstring is its line in the programme."""

from rehearsal.acts import (
    careless,
    champions,
    club,
    crash,
    multiplayer,
    paper,
    phones,
    publishing,
    registration,
    slips,
    swiss,
    swiss_six,
    top_sixteen,
)

# Each part can be played without the others, once the doors are open.
OPENING = [registration.create_account, registration.open_the_doors]
PARTS = {
    "badges": [registration.print_badges],
    "crowd": [careless.brawl_carelessly],
    "slips": [slips.slip_in_browsers],
    "brawl": [phones.brawl_on_phones, paper.hand_in_cards],
    "cup": [
        swiss.start_the_swiss,
        crash.lose_the_laptop,
        swiss.finish_the_swiss,
        top_sixteen.play_the_cut,
    ],
    "six": [swiss_six.change_fighters],
    "tables": [multiplayer.fill_the_tables],
    "ending": [champions.crown_them, publishing.publish_the_weekend],
    "club": [club.play_a_season],
}
