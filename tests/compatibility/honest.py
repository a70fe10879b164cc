"""Seeded events in which everybody is honest and careful, told through release 1.0.0's names.

So this file runs on that release too. `record_histories.py` has kept what it made of them, and
today's code must make the same. The stories keep clear of the cases that 1.0.0 got wrong, which
tests/tournaments/results/test_agreement.py has.
"""

import hashlib
import json
import random
from collections import defaultdict
from itertools import product

from tournaments.selectors.events import find_event
from tournaments.selectors.matches import matches_json, with_players
from tournaments.selectors.progress import progress_of
from tournaments.selectors.standings import standings_json
from tournaments.services import cards, multiplayer, reports, result_files, results
from tournaments.services.enrolment import Applicant, add_player
from tournaments.services.events import create_event
from tournaments.services.rounds import pair_next

from tests.factories import FighterFactory
from tournaments.checks.submission import Submission
from tournaments.files.rows import Row
from tournaments.formats.outcome import read_outcome

FORMATS = (
    *("free-for-all",) * 4,
    *("swiss", "swiss-6", "round-robin", "single-elimination", "double-elimination", "tables"),
)
KINDS = list(product(FORMATS, ("opponent", "trust")))
RESULTS = ("WW", "LL", "WLW", "LWW", "LWL", "WLL")


def cells(one, other, result, meeting=""):
    return {"player": one.name, "opponent": other.name, "result": result, "meeting": str(meeting)}


def in_brief(match):
    """Which of two cards made a free-for-all's match, and so who is named first, is no matter."""
    players, result = match["players"], match["result"]
    if match["round"] is None and players != sorted(players):
        players, result = players[::-1], result and str(read_outcome(result).mirrored())
    return repr(
        [players, result, *(match[key] for key in ("round", "bracket", "status", "winner"))]
    )


class History:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.format, confirmation = KINDS[seed % len(KINDS)]
        settings = {"confirmation": confirmation, "wins_needed": 2}
        settings |= {"rounds": 2} if self.format in ("swiss", "swiss-6", "tables") else {}
        settings |= {"distinct_fighters": 2} if self.format == "swiss-6" else {}
        self.event = create_event(slug=f"h{seed}", format=self.format, seed=seed, settings=settings)
        fighter = "" if self.format == "swiss-6" else FighterFactory(name="Avis").name
        count = 3 if self.format == "free-for-all" else self.chance.choice([4, 4, 5])
        self.players = [
            add_player(event=self.event, applicant=Applicant(name=name, fighter=fighter))
            for name in ("Ada", "Bo", "Cy", "Di", "Ed")[:count]
        ]
        self.trusts = confirmation == "trust"
        self.played = defaultdict(list)  # For each two players, the results as the first saw them.
        self.written = defaultdict(int)  # How many of those the first has handed in on paper.
        self.numbered = self.chance.random() < 0.5
        self.waiting = set()

    def play(self):
        if self.format == "free-for-all":
            for _ in range(7):
                one, other = self.chance.sample(self.players, 2)
                if len(self.played[one, other]) < 3 and (one, other) not in self.waiting:
                    self.duel(one, other)
            return self
        for _ in range(8):
            match = with_players(self.event.matches.filter(status="open")).first()
            if match and self.format == "tables":
                self.table(match)
            elif match:
                self.duel(*self.chance.sample(match.players, 2))
            elif progress_of(find_event(self.event.slug)).obstacle:
                break
            else:
                pair_next(event=self.event, by_lot=True)
        return self

    def duel(self, one, other):
        chance, result = self.chance, self.chance.choice(RESULTS)
        is_rematch = bool(self.played[one, other])
        self.played[one, other].append(result)
        self.played[other, one].append(str(read_outcome(result).mirrored()))
        story = chance.choice(["phone"] * 4 + ["desk", "file", "paper", "paper"])
        if story == "phone":
            self.answer(self.report(one, other, new_meeting=is_rematch), one, other)
        elif story == "paper":
            self.hand_in(one, other)
            if chance.random() < 0.85:
                self.hand_in(other, one)
            else:
                self.waiting |= {(one, other), (other, one)}
        elif is_rematch and self.format == "free-for-all" and self.written[one, other]:
            # The desk could not tell 1.0.0 that this is none of the matches on the cards.
            self.answer(self.report(one, other, new_meeting=True), one, other)
        elif story == "desk":
            results.enter_result(player=one, opponent=other, submission=Submission(result))
        else:
            rows = [Row(2, cells(one, other, result))]
            result_files.import_results(event=self.event, rows=rows, again=True)
        if story != "paper" and chance.random() < 0.25:
            for player, opponent in chance.sample([(one, other), (other, one)], 2):
                self.hand_in(player, opponent)

    def report(self, player, opponent, **more):
        result = self.played[player, opponent][-1]
        # Where matches are paired, 1.0.0 kept two phones' 2-1 even when a card gave the marks.
        submission = Submission(self.as_told(result) if self.format == "free-for-all" else result)
        told = reports.report_result(
            player=player, opponent=opponent, submission=submission, **more
        )
        return told.match

    def answer(self, match, one, other):
        how = self.chance.choice(["confirm", "mirror", "mirror", "desk", "dispute", "none"])
        # 1.0.0 could take an answer for a report of the next match, or of one on the card.
        may_stray = self.written[other, one] or (self.trusts and "double" in self.format)
        if how == "confirm" or (how == "mirror" and may_stray):
            reports.confirm_report(match=match, player=other)
        elif how == "mirror":
            self.report(other, one)
        elif how == "desk":
            results.confirm_matches(event=self.event, numbers=[match.number])
        elif how == "dispute":
            reports.dispute_report(match=match, player=other)
            if self.chance.random() < 0.7:
                first = with_players(self.event.matches.filter(number=match.number))[0].players
                settled = Submission(self.played[first[0], first[1]][-1])
                results.settle_match(match=match, submission=settled)
                return
        if how == "dispute" or (how == "none" and not self.trusts):
            self.waiting |= {(one, other), (other, one)}

    def hand_in(self, player, opponent):
        """The card's lines that the desk has not had yet, typed or in a file."""
        played, start = self.played[player, opponent], self.written[player, opponent]
        lines = [
            (self.as_told(result), number if self.numbered else "")
            for number, result in enumerate(played[start:], start + 1)
        ]
        self.written[player, opponent] = len(played)
        if self.chance.random() < 0.5:
            rows = [Row(n, cells(player, opponent, *line)) for n, line in enumerate(lines, 2)]
            cards.import_cards(event=self.event, rows=rows, again=True)
            return
        for result, number in lines:
            typed = {"submission": Submission(result), "meeting": str(number)}
            cards.add_card_line(player=player, opponent=opponent, **typed)

    def as_told(self, result):
        as_count = self.chance.random() < 0.15
        return f"{result.count('W')}-{result.count('L')}" if as_count else result

    def table(self, match):
        first, second, *_rest = self.chance.sample(match.players, len(match.players))
        winner = f"#{self.chance.choice(match.players).badge}"
        told = Submission(f"{winner}; {winner}")
        how = self.chance.choice(["desk", "confirm", "mirror", "upheld", "dispute", "none"])
        if how == "desk":
            multiplayer.enter_table(event=self.event, table=match.table, submission=told)
            return
        multiplayer.report_table(match=match, player=first, submission=told)
        if how == "confirm":
            reports.confirm_report(match=match, player=second)
        elif how == "mirror":
            multiplayer.report_table(match=match, player=second, submission=told)
        elif how == "upheld":
            results.confirm_matches(event=self.event)
        elif how == "dispute":
            reports.dispute_report(match=match, player=second)
            if self.chance.random() < 0.7:
                results.settle_match(match=match, submission=told)

    @property
    def outcome(self):
        event = find_event(self.event.slug)
        return {
            "matches": sorted(map(in_brief, matches_json(event)["matches"])),
            "standings": standings_json(event)["standings"],
        }

    @property
    def digest(self):
        return hashlib.sha256(json.dumps(self.outcome, sort_keys=True).encode()).hexdigest()[:12]
