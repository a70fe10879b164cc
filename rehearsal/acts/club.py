from collections import Counter
from functools import partial

from rehearsal.acts.publishing import publish
from rehearsal.audit import audit, audit_season
from rehearsal.crowd.sessions import play_carelessly
from rehearsal.ledger import Bout
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.props.challonge import Tournament
from rehearsal.props.desk import create_series, finish, import_members, write_csv
from rehearsal.props.players import play
from rehearsal.reckoning import bracket, round_robin
from rehearsal.weekend import Event, Series, Weekend

MEMBERS = list(range(103, 115))
MISSPELT, AS_TYPED = MEMBERS[5], "Noa K."


def play_a_season(weekend: Weekend) -> None:
    """A club brings three nights from Challonge, and plays the last of them out here."""
    desk, club = weekend.desk, Series("Tuesday Club")
    create_series(weekend, club)
    members = [(badge, weekend.attendees[badge].name) for badge in MEMBERS]
    import_members(weekend, club, write_csv(weekend, ("Badge", "Name"), members))

    _bring_a_bracket(weekend, club, weekend.dice.sample(MEMBERS, 8))
    audit_season(weekend, club)
    _bring_a_misspelt_member(weekend, club)
    audit_season(weekend, club)
    tonight, to_play = _bring_a_round_robin(weekend, club, "Week 3", MEMBERS[2:], rounds_left=2)
    audit(weekend, tonight)
    audit_season(weekend, club)
    for bouts in to_play:
        play_carelessly(weekend, tonight, bouts)
    finish(weekend, tonight)
    audit_season(weekend, club)

    club.place_points, club.best_events = (10, 7, 5, 3, 1), 2
    desk.goto(f"/desk/series/{club.slug}/settings/")
    fill(desk, place_points="10,7,5,3,1", best_events=club.best_events)
    submit(desk, "Save")
    audit_season(weekend, club)
    publish(weekend, club, [club.events[0], tonight])


def _bring_a_bracket(weekend: Weekend, club: Series, seeds: list[int]) -> None:
    night = Event("Week 1", "", round_robin.standings, weekend.server.port)
    night.ledger.players += seeds
    theirs = Tournament(night.name, "double elimination", "2025-01-07", _names(weekend, seeds))
    rounds: Counter[str] = Counter()

    def play_round(name: str, pairs: bracket.Pairs) -> list[int]:
        rounds[name] += 1
        number = {"winners": rounds[name], "losers": -rounds[name], "final": rounds["winners"] + 1}
        bouts = [Bout(*pair, play(weekend.dice, 2)) for pair in pairs]
        for bout in bouts:
            theirs.add(number[name], bout)
        night.ledger.bouts += bouts
        return [bout.player if bout.won else bout.opponent for bout in bouts]

    line_up = [seeds[seed - 1] for seed in bracket.seeding(len(seeds))]
    exits = bracket.play_through(line_up, play_round)
    night.reckon = partial(bracket.final_standings, {}, exits=exits)
    night.is_finished = True
    _import(weekend, club, night, theirs)
    audit(weekend, night)


def _bring_a_misspelt_member(weekend: Weekend, club: Series) -> None:
    """They come in as somebody new, and the desk merges the two."""
    desk = weekend.desk
    _bring_a_round_robin(weekend, club, "Week 2", MEMBERS[:6], aliases={MISSPELT: AS_TYPED})
    desk.goto(f"/desk/series/{club.slug}/members/{MISSPELT}/")
    desk.get_by_text("Listed twice?").click()
    desk.get_by_label("Their other name").fill(AS_TYPED)
    submit(desk, "Compare")
    submit(desk, "Merge")
    see(desk, f"has every result of {AS_TYPED}")


def _bring_a_round_robin(
    weekend: Weekend,
    club: Series,
    name: str,
    players: list[int],
    *,
    rounds_left: int = 0,
    aliases: dict[int, str] | None = None,
) -> tuple[Event, list[list[Bout]]]:
    """Also gives the rounds that are left, as they will go."""
    night = Event(name, "", round_robin.standings, weekend.server.port, is_finished=not rounds_left)
    night.ledger.players += players
    day = f"2025-01-{7 * (len(club.events) + 1)}"
    theirs = Tournament(name, "round robin", day, _names(weekend, players) | (aliases or {}))
    to_play = []
    fixed, *circle = players
    for turn in range(len(circle)):
        line = [fixed, *circle[turn:], *circle[:turn]]
        bouts = [Bout(line[n], line[-1 - n], play(weekend.dice, 2)) for n in range(len(line) // 2)]
        is_played = turn < len(circle) - rounds_left
        for bout in bouts:
            theirs.add(turn + 1, bout, is_played=is_played)
        if is_played:
            night.ledger.bouts += bouts
        else:
            to_play.append(bouts)
    _import(weekend, club, night, theirs)
    return night, to_play


def _import(weekend: Weekend, club: Series, night: Event, theirs: Tournament) -> None:
    desk, file = weekend.desk, weekend.folder / "challonge.json"
    theirs.write(file, night.reckon(night.ledger) if night.is_finished else None)
    desk.goto("/desk/")
    follow(desk, "Import from Challonge")
    desk.get_by_label("The tournament's file").set_input_files(file)
    fill(desk, series=club.slug)
    submit(desk, "Import")
    see(desk, f"Players: {len(theirs.names)}. Results: {len(night.ledger.bouts)}.")
    weekend.look(desk, f"{night.slug}-imported")
    club.events.append(night)


def _names(weekend: Weekend, badges: list[int]) -> dict[int, str]:
    return {badge: weekend.attendees[badge].name for badge in badges}
