"""What a player must see on their card at once: their own entry, matches, games and clock."""

import hashlib

from django.db import connection

from brawlboard.server.polls import PageVersion
from tournaments.names import tidy_text

# Every card asks this every few seconds, and the ORM takes ten times as long to write the query
# as the database takes to answer it.
QUERY = """
    SELECT
        event.stamp, entry.name, entry.fighter_name, entry.status, entry.checked_in,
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
        )
    FROM tournaments_event event
    JOIN tournaments_entry entry ON entry.event_id = event.id
    LEFT JOIN tournaments_stage stage ON stage.event_id = event.id AND stage.started_at IS NOT NULL
    LEFT JOIN tournaments_seat seat ON seat.entry_id = entry.id
    LEFT JOIN tournaments_match played ON played.id = seat.match_id
    WHERE event.slug = %s AND entry.token = %s
    GROUP BY event.id, entry.id, stage.id
    ORDER BY stage.number DESC
"""


def card_version(slug: str, token: str) -> PageVersion | None:
    """None for a link that does not work."""
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [slug, tidy_text(token)])
        rows = cursor.fetchall()
    if not rows:
        return None
    stamp, *own = rows[0]
    return PageVersion(own=_digest(own), rest=_digest(stamp))


def _digest(shown: object) -> str:
    return hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()
