"""What a player must see on their card at once: their own entry, matches, games and clock."""

import hashlib

from django.db import connection

from brawlboard.core.polls import PageVersion
from tournaments.names import tidy_text

# Every card asks this every few seconds, and the ORM takes ten times as long to write the query
# as the database takes to answer it.
QUERY = """
    SELECT
        event.stamp, entry.name, entry.fighter_name, entry.status, entry.checked_in,
        entry.open_to_challenges, entry.whereabouts, event.finished_at,
        (SELECT COUNT(started_at) FROM tournaments_stage WHERE event_id = event.id),
        (SELECT MAX(clock_ends_at) FROM tournaments_stage WHERE event_id = event.id),
        (SELECT COUNT(*) FROM tournaments_tableplayer WHERE entry_id = entry.id),
        SUM(seat.id), SUM(played.version), SUM(played."table"),
        COUNT(NULLIF(seat.fighter_name, ''))
    FROM tournaments_event event
    JOIN tournaments_entry entry ON entry.event_id = event.id
    LEFT JOIN tournaments_seat seat ON seat.entry_id = entry.id
    LEFT JOIN tournaments_match played ON played.id = seat.match_id
    WHERE event.slug = %s AND entry.token = %s
    GROUP BY event.id, entry.id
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
