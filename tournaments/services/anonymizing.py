"""Takes a player's name out of an event, and leaves every result as it is."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.models import Entry, Player, Receipt, Result
from tournaments.models.announcements import MAX_ANNOUNCEMENT_LENGTH
from tournaments.names import player_key
from tournaments.services.journal import Actor, write_log
from tournaments.services.roster import changing_entry

# A player may share a name with a fighter or a move, and the referee needs these as they are.
REFEREES_KEYS = {"fighter", "recipe", "variant", "options", "rounds", "claim"}

Rename = Callable[[str], str]


def anonymize_player(*, entry: Entry, by: Actor = None) -> Entry:
    with changing_entry(entry, even_if_finished=True) as entry:
        alias = _("Anonymous %d") % entry.badge
        rename = _renamer([entry.name, entry.player.full_name, entry.player.contact], alias)
        _detach_person(entry)
        entry.name, entry.key = alias, player_key(alias)
        entry.open_to_challenges, entry.whereabouts = False, ""
        entry.save()
        entry.event.art.filter(entry=entry).delete()
        for place in entry.table_places.select_related("table_game__game"):
            place.table_game.game.seats.filter(number=place.position).update(name=alias)
            place.table_game.game.version += 1  # So that no cached page outlives the name.
            place.table_game.game.save(update_fields=["version"])
        _rewrite_receipts(entry, rename)
        _rewrite_records(entry, rename)
        for announcement in entry.event.announcements.all():
            announcement.text = rename(announcement.text)[:MAX_ANNOUNCEMENT_LENGTH]
            announcement.save(update_fields=["text"])
        write_log(entry.event, gettext_noop("Anonymized a player"), by=by, entry=entry)
    return entry


def _renamer(names: list[str], alias: str) -> Rename:
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    # Whole words only, in the scripts that set words apart with spaces.
    pattern = re.compile(rf"(?<![0-9a-zÀ-ӿ])(?:{choices})(?![0-9a-zÀ-ӿ])", re.IGNORECASE)
    return partial(pattern.sub, lambda _found: alias)


def _detach_person(entry: Entry) -> None:
    """Their entries in other events keep the details, and no longer lead to this one."""
    person = entry.player_id
    entry.player = Player.objects.create()
    entry.save(update_fields=["player"])
    Player.objects.filter(pk=person, entries=None).delete()


def _rewrite_receipts(entry: Entry, rename: Rename) -> None:
    """They are reworded and not deleted, so that a phone's late retry still records nothing."""
    for receipt in Receipt.objects.filter(entry__event=entry.event):
        answer = dict(receipt.answer)
        if entry.badge in answer.get("badges", ()):
            seat = answer["badges"].index(entry.badge)
            players = answer["players"] = list(answer["players"])
            answer |= _winners_renamed(answer, players[seat], entry.name)
            players[seat] = entry.name
        answer |= {key: rename(answer[key]) for key in ("detail", "question") if key in answer}
        if answer != receipt.answer:
            Receipt.objects.filter(pk=receipt.pk).update(answer=answer)


def _winners_renamed(match: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    def renamed(name: str | None) -> str | None:
        return new if name == old else name

    changes: dict[str, Any] = {"winner": renamed(match.get("winner"))}
    if "winners" in match:  # A table also names who won each round.
        changes["winners"] = [renamed(name) for name in match["winners"]]
        changes["rounds"] = [each | {"winner": renamed(each["winner"])} for each in match["rounds"]]
    return changes


def _rewrite_records(entry: Entry, rename: Rename) -> None:
    """An uploaded game record may say anything about who played."""
    for result in Result.objects.filter(match__seats__entry=entry, record__isnull=False):
        Result.objects.filter(pk=result.pk).update(record=_renamed(result.record, rename))


def _renamed(value: Any, rename: Rename) -> Any:
    if isinstance(value, dict):
        return {k: v if k in REFEREES_KEYS else _renamed(v, rename) for k, v in value.items()}
    if isinstance(value, list):
        return [_renamed(item, rename) for item in value]
    return rename(value) if isinstance(value, str) else value
