"""Real matches are played, and careless people tell of them: twice, late, out of order, by
several routes and with the order of the rounds misremembered. When asked, they tell the truth."""

import os
import random
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pytest
from django.db import transaction

from tests.sweeps import examples, slow
from tests.tournaments.hall import Hall, PairedHall
from tournaments.checks import reconciliation
from tournaments.checks.agreement import Action
from tournaments.checks.submission import Submission
from tournaments.checks.which_match import Guess
from tournaments.display.queries.scorecards import PhoneCard
from tournaments.formats.outcome import Outcome, read_outcome
from tournaments.models import Entry
from tournaments.results.services import claims, rulings
from tournaments.results.services.follow_on import NeedsCascade
from tournaments.scorecard.views.reporting import ANSWERS
from tournaments.shared.journal import Stale
from tournaments.shared.queries.matches import find_match, matches_between, with_players

ORDERS = (["WW"], ["LL"], ["WLW", "LWW"], ["LWL", "WLL"])


@dataclass(eq=False)
class Played:
    players: tuple[Entry, Entry]
    orders: list[str]  # As the first of them saw it. Only the first order is the true one.
    meeting: int
    number: int | None = None  # Where the format made the match.

    def count_for(self, player) -> Outcome:
        return read_outcome(self.orders[0]).count.seen_from(self.players.index(player))


class Crowd:
    def __init__(self, seed):
        self.chance, self.played, self.later = random.Random(seed), [], []
        settings = {"confirmation": "trust" if seed % 2 else "opponent"}
        self.is_bracket = seed % 4 > 1
        if self.is_bracket:
            self.hall = PairedHall("double-elimination", ("Ada", "Bo", "Cy"), **settings)
        else:
            self.hall = Hall(("Ada", "Bo"), **settings)
        self.event = self.hall.event

    def run(self):
        deeds = [self.play, self.phone, self.phone, self.offline, self.desk, self.card, self.press]
        self.play()
        for _ in range(22):
            self.chance.choice([*deeds, self.press, self.reconnect])()
            self.check_nothing_counts_twice()
        while self.later:
            self.reconnect()
        for played in self.played:
            self.desk(played)
        self.check_nothing_counts_twice()
        counted = self.event.matches.filter(status="confirmed")
        assert counted.count() == len(self.played)
        assert not self.event.matches.filter(status__in=["pending", "disputed"])

    def play(self):
        if not self.is_bracket:
            # Two matches with one result, each told by one player, look like one match to anyone.
            fresh = [each for each in ORDERS if all(each[0] not in p.orders for p in self.played)]
            if len(self.played) < 3:
                players = tuple(self.hall.entries.values())
                self.played.append(Played(players, self.chance.choice(fresh), len(self.played) + 1))
            return
        if any(self.stored(each).status != "confirmed" for each in self.played):
            return
        for match in with_players(self.event.matches.filter(status="open"))[:1]:
            meeting = len(self.between(*match.players)) + 1
            orders = self.chance.choice(ORDERS)
            self.played.append(Played(tuple(match.players), orders, meeting, match.number))

    def between(self, one, other):
        return [each for each in self.played if set(each.players) == {one, other}]

    def stored(self, played):
        return find_match(self.event, played.number)

    def told_by(self, played, player):
        order = self.chance.choice([played.orders[0], *played.orders])
        return str(read_outcome(order).seen_from(played.players.index(player)))

    def is_of(self, match, played):
        if self.is_bracket:
            return match.number == played.number
        return match.outcome.count == played.count_for(match.players[0])

    def form(self, played=None):
        """A report as its card would send it now. A card in a bracket names its open match."""
        played = played or self.chance.choice(self.played)
        player, opponent = self.chance.sample(played.players, 2)
        named = {"seen_up_to": 0}  # The page has been open since before any of it.
        if self.is_bracket:
            shown = [line.match for line in PhoneCard(player).in_play if line.opponent == opponent]
            match = shown[0] if shown else self.stored(played)
            named = {"match": match.number, "seen_version": match.version}
        submission = Submission(self.told_by(played, player))
        send = partial(
            claims.report_result, player=player, opponent=opponent, submission=submission
        )
        return partial(self.tell, played, send, named)

    def tell(self, played, send, named):
        if self.is_bracket and set(self.stored(played).players) != set(played.players):
            return  # Somebody has disputed the match before it, so this one waits again.
        with suppress(claims.AlreadyCounts):
            try:
                send(new_meeting=None, **named)
            except (claims.SameMeeting, rulings.WhichMatch) as question:
                for choice in question.choices:
                    if self.is_of(find_match(self.event, choice.match), played):
                        send(match=choice.match, seen_version=choice.version)
                        break
                else:
                    send(new_meeting=True, **named)
        kept = matches_between(self.event.stage, *played.players)
        assert any(match.result and self.is_of(match, played) for match in kept), "It was lost."

    def phone(self):
        self.form()()

    def offline(self):
        self.later.append(self.form())

    def reconnect(self):
        if self.later:
            with suppress(Stale):  # Its match was reopened meanwhile, and the player is told.
                self.later.pop(self.chance.randrange(len(self.later)))()

    def desk(self, played=None):
        played = played or self.chance.choice(self.played)
        player, opponent = self.chance.sample(played.players, 2)
        submission = Submission(self.told_by(played, player))
        send = partial(
            rulings.enter_result, player=player, opponent=opponent, submission=submission
        )
        self.tell(played, send, {})

    def card(self):
        player, opponent = self.chance.sample(self.chance.choice(self.played).players, 2)
        lines = [
            f"{player.name} {opponent.name} {self.told_by(each, player)} {each.meeting}"
            for each in self.between(player, opponent)
            if not self.is_bracket or None not in self.stored(each).players
        ]
        with suppress(NeedsCascade):  # A line that would undo matches played since.
            self.hall.cards(*lines)

    def press(self):
        """Any button that a card offers, which must not be refused."""
        player = self.chance.choice(list(self.hall.entries.values()))
        card = PhoneCard(Entry.objects.get(pk=player.pk))
        offered = [(line, action) for line in card.lines for action in sorted(line.say.may)]
        for line, action in self.chance.sample(offered, min(1, len(offered))):
            seen = {"match": line.match, "player": player, "seen_version": line.match.version}
            if action == Action.CHANGE:
                [played] = [each for each in self.played if self.is_of(line.match, each)]
                claims.report_match(submission=Submission(self.told_by(played, player)), **seen)
            else:
                ANSWERS[action](**seen)

    def check_nothing_counts_twice(self):
        with_results = list(with_players(self.event.matches.exclude(result="")))
        for played in self.played:
            told = [match for match in with_results if self.is_of(match, played)]
            assert len(told) <= 1, "It counts twice."
            assert all(m.outcome.count == played.count_for(m.players[0]) for m in told)
        assert all(any(self.is_of(match, each) for each in self.played) for match in with_results)


def run_crowds(seeds):
    for seed in seeds:
        with transaction.atomic():
            print("Seed", seed)
            Crowd(seed).run()
            transaction.set_rollback(True)


@pytest.mark.parametrize("first", range(4))
def test_no_match_counts_twice_none_is_lost_and_no_button_is_refused(db, first):
    run_crowds(range(first, int(os.environ.get("CROWDS", examples(64))), 4))


OLD_ROUTES = {
    "the desk makes a second match": (rulings, "match_for_ruling", lambda *_, **__: Guess(None)),
    "a phone makes a second match": (claims, "match_for_report", lambda *_, **__: Guess(None)),
    "a copy settles the next match": (claims, "repeated_by", lambda *_: []),
    "a line's number is ignored": (reconciliation, "_by_number", lambda meetings: meetings),
}


@pytest.mark.parametrize("route", OLD_ROUTES)
@slow
def test_it_fails_when_an_old_route_is_put_back(db, monkeypatch, route):
    monkeypatch.setattr(*OLD_ROUTES[route])
    with pytest.raises(AssertionError):
        run_crowds(range(60))
