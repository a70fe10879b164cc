"""What has changed on each open card: for its polls, and for the stream that pushes to it."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from brawlboard.server.polls import PageVersion
from brawlboard.server.streams import News
from tournaments.display.queries.live import live_standings
from tournaments.formats.history import MatchPlace, Status
from tournaments.models import Event, Match, Seat
from tournaments.names import tidy_text
from tournaments.scorecard.opponents import opponents_in
from tournaments.shared.queries.events import event_stamp

RANKS_EVERY_SECONDS = 2
MOST_LINES_FOLLOWED = 100
MOST_TOKENS_NAMED = 200  # For more, it is quicker to read the whole event's.
CROWD = 50  # So many cards with news at once are told to take their time in redrawing.

# Every card asks this every few seconds, and the ORM takes ten times as long to write the query
# as the database takes to answer it.
QUERY = """
    SELECT
        entry.token, event.stamp, entry.name, entry.fighter_name, entry.status, entry.checked_in,
        entry.open_to_challenges, entry.whereabouts, event.finished_at,
        stage.id, stage.clock_ends_at, stage.clock_seconds_left,
        SUM(seat.id), SUM(played.version), SUM(played."table"),
        SUM((
            SELECT COUNT(NULLIF(fighter_name || secret_pick, '')) FROM tournaments_seat
            WHERE match_id = played.id
        )),
        (
            SELECT SUM(game.id) FROM tournaments_tableplayer place
            JOIN tournaments_tablegame game ON game.id = place.table_game_id
            WHERE place.entry_id = entry.id AND NOT game.called_off
        ),
        (SELECT SUM(id) FROM tournaments_announcement WHERE event_id = event.id)
    FROM tournaments_event event
    JOIN tournaments_entry entry ON entry.event_id = event.id
    LEFT JOIN tournaments_stage stage ON stage.event_id = event.id AND stage.started_at IS NOT NULL
    LEFT JOIN tournaments_seat seat ON seat.entry_id = entry.id
    LEFT JOIN tournaments_match played ON played.id = seat.match_id
    WHERE event.slug = %s {only}
    GROUP BY event.id, entry.id, stage.id
    ORDER BY stage.number
"""


def card_version(slug: str, token: str) -> PageVersion | None:
    """None for a link that does not work."""
    return card_versions(slug, [token := tidy_text(token)]).get(token)


def card_versions(slug: str, tokens: Collection[str]) -> dict[str, PageVersion]:
    named = list(tokens) if len(tokens) <= MOST_TOKENS_NAMED else []
    only = f"AND entry.token IN ({', '.join(['%s'] * len(named))})" if named else ""
    with connection.cursor() as cursor:
        cursor.execute(QUERY.format(only=only), [slug, *named])
        return {
            token: PageVersion(own=_digest(own), rest=_digest(stamp))
            for token, stamp, *own in cursor.fetchall()
            if token in tokens
        }


def _digest(shown: object) -> str:
    return hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()


def calls_in(event: Event, tokens: Collection[str]) -> dict[str, str]:
    """What each of these players should do now, in a line, if anything."""
    stage = event.stage
    if event.finished:
        return {}
    due = Match.objects.filter(stage=stage, status__in=[Status.OPEN, Status.PENDING])
    if len(tokens) <= MOST_TOKENS_NAMED:
        own = Seat.objects.filter(entry__event=event, entry__token__in=tokens)
        due = due.filter(pk__in=own.values("match_id"))
    seats = Seat.objects.filter(match__in=due.order_by()).order_by("match__round", "match__number")
    seated = defaultdict(list)
    for match, *seat in seats.values_list(
        *("match_id", "entry__token", "entry__name", "entry_id"),
        *("match__status", "match__table", "match__reported_by"),
        *("match__round", "match__bracket", "match__slot"),
    ):
        seated[match].append(seat)
    to_answer: dict[str, str] = {}
    to_play: dict[str, str] = {}
    for players in seated.values():
        status, table, reporter, *place = players[0][3:]
        wins = stage.length_of(MatchPlace(*place))
        reporters = [name for _token, name, key, *_match in players if key == reporter]
        for token, _name, key, *_match in players:
            others = [each[1] for each in players if each[2] != key]
            if status == Status.OPEN:
                to_play.setdefault(token, _call_to_play(event, table, others, wins))
            elif key != reporter and reporters:
                to_answer.setdefault(token, _("%s has reported your match") % reporters[0])
    return to_play | to_answer


def _call_to_play(event: Event, table: int | None, others: Iterable[str], wins: int) -> str:
    stage = event.stage
    details = {"table": table, "names": ", ".join(others), "wins": wins}
    if stage.rules.multiplayer:
        return _("Table %(table)s with %(names)s") % details
    if table is None:
        return _("Your match against %(names)s, first to %(wins)s") % details
    return _("Table %(table)s against %(names)s, first to %(wins)s") % details


class CardNews:
    """Follows one event's log, to read again only the cards that each line is about."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self._event: Event | None = None
        self._ranked = ("", 0.0)  # The stamp that the last ranks were of, and when they were sent.

    def read(self, listeners: Collection[str], new: Collection[str]) -> Mapping[str, News | None]:
        before, stamp = self._event, event_stamp(self.slug)
        if before is None or before.stamp != stamp:
            self._event = Event.objects.filter(slug=self.slug).first()
        if (event := self._event) is None:
            return dict.fromkeys(listeners)
        changed, is_event_wide = self._changed_since(before, event, listeners)
        news: dict[str, Any] = self._own(event, changed | set(new))
        mark = {"event": event.stamp} if is_event_wide else {}
        for token in changed:
            if news[token]:
                news[token] |= {"crowded": len(changed) >= CROWD} | mark
        is_due = time.monotonic() - self._ranked[1] > RANKS_EVERY_SECONDS
        if is_due and self._ranked[0] != event.stamp:
            self._ranked, new = (event.stamp, time.monotonic()), listeners
        for token, shared in self._shared(event, new).items():
            if (own := news.get(token, {})) is not None:
                news[token] = own | shared
        return news

    def _changed_since(
        self, before: Event | None, event: Event, listeners: Collection[str]
    ) -> tuple[set[str], bool]:
        """Whose cards may have changed, and whether the whole event has, as by a new setting.

        A result in a bracket reaches beyond its own players.
        """
        if before is None or before is event:
            return set(), False
        since = event.log.filter(version__gt=before.version, version__lte=event.version)
        lines = list(since.values_list("match_number", "entry__token")[:MOST_LINES_FOLLOWED])
        numbers = {number for number, _token in lines if number}
        rules = event.stage.rules
        is_narrow = all(number or (token and not rules.paired) for number, token in lines)
        is_whole = before.pk == event.pk and 0 < len(lines) == event.version - before.version
        if not (is_whole and is_narrow) or rules.advances_winners:
            return set(listeners), not (is_whole and all(map(any, lines)))
        seats = Seat.objects.filter(match__event=event, match__number__in=numbers).order_by()
        concerned = {*seats.values_list("entry__token", flat=True), *(each[1] for each in lines)}
        if any(number is None for number, _token in lines):  # It may have replaced a link.
            concerned |= set(listeners) - set(event.entries.values_list("token", flat=True))
        return concerned.intersection(listeners), False

    def _own(self, event: Event, tokens: set[str]) -> dict[str, News | None]:
        if not tokens:
            return {}
        # The versions are read first, so that what is said of a card is never older than they are.
        versions, calls = card_versions(self.slug, tokens), calls_in(event, tokens)
        latest = event.announcements.order_by("pk").values_list("text", flat=True).last()
        return dict.fromkeys(tokens) | {
            token: {"own": version.own, "call": calls.get(token, ""), "announcement": latest or ""}
            for token, version in versions.items()
        }

    def _shared(self, event: Event, tokens: Collection[str]) -> dict[str, News]:
        """What other people's results change on a card."""
        if not tokens:
            return {}
        standings = live_standings(event)
        shared = {"ranked": standings.ranked_count, "roster": opponents_in(standings).digest}
        rows = standings.shown_rows
        return {r.entry.token: shared | {"rank": r.rank} for r in rows if r.entry.token in tokens}
