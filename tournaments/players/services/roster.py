"""Changes to a player who is in the event already."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from fighters.names import name_key
from games.engine.trimming import trimmed_record
from tournaments.codes import new_private_code, new_token
from tournaments.formats import PICKING
from tournaments.formats.history import Status
from tournaments.models import Award, Claim, Entry, Event, Member, Player, Receipt, Result, Series
from tournaments.models.awards import MAX_TITLE_LENGTH
from tournaments.models.events import MAX_ANNOUNCEMENT_LENGTH
from tournaments.names import check_name, player_key, tidy_text
from tournaments.players.services.joining import REMOVED
from tournaments.players.services.sign_ups import leave_list, move_up
from tournaments.results.knock_on import note_leaving
from tournaments.results.services.follow_on import admit_arrivals, keep_up
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, changing_entry, write_log
from tournaments.shared.members import changing_member
from tournaments.shared.queries.dice_table import is_committed
from tournaments.shared.queries.events import token_holder
from tournaments.shared.queries.places import may_withdraw
from tournaments.shared.queries.players import Admission
from tournaments.shared.receipts import forget_desk_answers


def edit_player(
    *,
    entry: Entry,
    name: str,
    seed: int | None,
    full_name: str,
    contact: str,
    club: str | None = None,
    by: Actor = None,
) -> None:
    with _with_member(entry) as member, changing_entry(entry) as entry:
        if member:  # Blank details leave the member's alone, since this desk was not shown them.
            details = {
                "full_name": full_name or member.full_name,
                "contact": contact or member.contact,
            }
            edit_member(member=member, name=name, by=by, **details)
        entry.name = check_name(name)
        entry.key, entry.seed = player_key(entry.name), seed
        entry.club = entry.club if club is None else tidy_text(club)
        entry.save(update_fields=["name", "key", "seed", "club"])
        Player.objects.filter(pk=entry.player_id).update(
            full_name=tidy_text(full_name), contact=tidy_text(contact)
        )
        write_log(entry.event, gettext_noop("Edited a player's details"), by=by, entry=entry)


def edit_member(
    *, member: Member, name: str, full_name: str, contact: str, by: Actor = None
) -> None:
    """A new name reaches every event, finished or not."""
    with changing_member(member) as member:
        member.name = check_name(name)
        member.key = player_key(member.name)
        member.full_name, member.contact = tidy_text(full_name), tidy_text(contact)
        member.save()
        for entry in member.entries.exclude(name=member.name):
            with changing_entry(entry, even_if_finished=True) as entry:
                entry.name, entry.key = member.name, member.key
                entry.save(update_fields=["name", "key"])
                write_log(entry.event, gettext_noop("Renamed a player"), by=by, entry=entry)


@contextmanager
def _with_member(entry: Entry) -> Iterator[Member | None]:
    if entry.member is None:
        yield None
        return
    with changing_member(entry.member) as member:
        yield member


def may_change_fighter(entry: Entry) -> bool:
    if entry.event.finished:
        return False
    if entry.fighter_name and entry.seats.exclude(match__status=Status.VOID).exists():
        return False
    return not entry.table_places.filter(table_game__called_off=False).exists()


def change_fighter(
    *, entry: Entry, fighter: str, by: Actor = None, may_be_none: bool = False
) -> None:
    """Players may until they have played. The desk always may, and past matches keep the old."""
    with changing_entry(entry) as entry:
        if not (fighter.strip() or may_be_none) and entry.event.stage.rules.needs_fighter:
            raise Refused(_("%s has no fighter, and a free-for-all needs one.") % entry.name)
        if name_key(fighter) == name_key(entry.fighter_name):
            return
        if isinstance(by, Entry) and not may_change_fighter(entry):
            raise Conflict(_("Your fighter is fixed now that you have played. Ask at the desk."))
        if isinstance(by, Entry) and is_committed(entry):
            raise Conflict(_("Your fighter is fixed while your game at the dice table goes on."))
        played = entry.seats.filter(fighter_name="").exclude(match__result="")
        played.exclude(match__stage__format__in=PICKING).update(
            fighter_name=entry.fighter_name, recipe=entry.recipe, has_recipe=entry.has_recipe
        )
        entry.copy_fighter(Admission(entry.event).admit(fighter) if fighter.strip() else None)
        entry.save(update_fields=["fighter_name", "recipe", "has_recipe"])
        message = gettext_noop("Changed fighter to %(fighter)s")
        write_log(entry.event, message, by=by, entry=entry, fighter=entry.fighter_name or "-")


def drop_player(*, entry: Entry, by: Actor = None) -> None:
    """An open match is forfeited. Their results stay, unless the format strikes them off."""
    with changing_entry(entry) as entry:
        if not entry.active:
            raise Conflict(_("%s has already dropped out.") % entry)
        note_leaving(entry)
        entry.status, entry.open_to_challenges = Entry.Status.DROPPED, False
        entry.save(update_fields=["status", "open_to_challenges"])
        write_log(entry.event, gettext_noop("Dropped out"), by=by, entry=entry)
        keep_up(entry.event.stage, by=by)
        move_up(entry.event, by=by)


def reinstate_player(*, entry: Entry, by: Actor = None) -> None:
    with changing_entry(entry) as entry:
        if entry.active:
            raise Conflict(_("%s is still playing.") % entry)
        entry.status = Entry.Status.ACTIVE
        entry.save(update_fields=["status"])
        write_log(entry.event, gettext_noop("Reinstated a player"), by=by, entry=entry)
        admit_arrivals(entry.event.stage, by=by, take_bye=True)


def remove_player(*, entry: Entry, by: Actor = None, even_if_finished: bool = False) -> None:
    """For somebody who was added by mistake."""
    with changing_entry(entry, even_if_finished=even_if_finished) as entry:
        if entry.seats.exists() or entry.participations.exists():
            raise Conflict(_("%s has taken part, so drop them instead.") % entry)
        gone = _("%s is off the roster for good: their card and badge number never work again.")
        note(gone % entry)
        write_log(entry.event, REMOVED, by=by, badge=entry.badge)
        forget_in_imports(entry.event, entry.pk)
        forget_in_receipts(entry.event, [entry])
        entry.delete()
        Player.objects.filter(pk=entry.player_id, entries=None).delete()
        move_up(entry.event, by=by)


def forget_in_imports(place: Event | Series, key: int) -> None:
    """Of somebody who is being removed. The rest of each import can still be undone."""
    for kept in place.imports.filter(kind__in=["players", "members"]):
        done = kept.done | {"changed": [each for each in kept.done["changed"] if each[0] != key]}
        if isinstance(place, Event) and (let_in := json.loads(done["sign_ups"])):
            tokens = set(place.entries.exclude(pk=key).values_list("token", flat=True))
            done["sign_ups"] = json.dumps([w for w in let_in if w["fields"]["token"] in tokens])
        if done != kept.done:
            place.imports.filter(pk=kept.pk).update(done=done)


def forget_in_receipts(event: Event, leaving: Sequence[Entry]) -> None:
    """Of those who are being removed. A name that somebody else has too is theirs, and stays."""
    staying = Counter(event.entries.values_list("key", flat=True))
    staying.subtract(entry.key for entry in leaving)
    if names := [entry.name for entry in leaving if not staying[entry.key]]:
        _rewrite_receipts(event, _renamer(names, _("Anonymous")))
    event.staff_receipts.update(answer=None)
    forget_desk_answers()


def withdraw_ahead(*, event: Event, token: str) -> bool:
    """Give up a turn on the list, or a place before play. False if the token has neither."""
    with changing(event, even_if_finished=True) as event:
        entry = token_holder(event.slug, token)
        if entry is None:
            return leave_list(event=event, token=token)
        if not may_withdraw(entry):
            raise Conflict(_("It is too late to withdraw. Open your card to leave the event."))
        remove_player(entry=entry, by=entry)
    return True


def replace_private_link(*, entry: Entry, by: Actor = None) -> Entry:
    """The old link and code stop working at once, as does a pass, which opens the same card."""
    if entry.member is None:
        return _replace_link(entry, by)
    member = replace_pass(member=entry.member, by=by)
    line = _("The pass of %(name)s is replaced too, with their links to all of %(series)s.")
    note(line % {"name": member.name, "series": member.series})
    return member.entries.get(pk=entry.pk)


def replace_pass(*, member: Member, by: Actor = None) -> Member:
    with changing_member(member) as member:
        member.token, member.private_code = new_token(), new_private_code()
        member.save(update_fields=["token", "private_code"])
        for entry in member.entries.all():
            _replace_link(entry, by)
        member.sign_ups.update(token=new_token())
    return member


def _replace_link(entry: Entry, by: Actor) -> Entry:
    with changing_entry(entry, even_if_finished=True) as entry:
        entry.token, entry.private_code = new_token(), new_private_code()
        entry.save(update_fields=["token", "private_code"])
        write_log(entry.event, gettext_noop("Replaced a private link"), by=by, entry=entry)
    return entry


MAX_WHEREABOUTS_LENGTH = 80


def set_availability(*, entry: Entry, is_open: bool, whereabouts: str = "") -> None:
    """The log leaves out the whereabouts, which are no part of the event's record."""
    whereabouts = tidy_text(whereabouts) if is_open else ""
    if len(whereabouts) > MAX_WHEREABOUTS_LENGTH:
        raise Refused(_("Say where you are in at most %d characters.") % MAX_WHEREABOUTS_LENGTH)
    with changing_entry(entry) as entry:
        if is_open and not entry.active:
            raise Conflict(_("%s has dropped out. The desk can reinstate them.") % entry.name)
        entry.open_to_challenges, entry.whereabouts = is_open, whereabouts
        entry.save(update_fields=["open_to_challenges", "whereabouts"])
        message = gettext_noop("Looked for a fight") if is_open else gettext_noop("Took a break")
        write_log(entry.event, message, by=entry, entry=entry)


# A player may share a name with a fighter or a move, and the referee needs these as they are.
REFEREES_KEYS = {"fighter", "recipe", "variant", "options", "rounds", "claim"}

ANONYMIZED = gettext_noop("Anonymized a player")

Rename = Callable[[str], str]


def anonymize_player(*, entry: Entry, by: Actor = None) -> Entry:
    if entry.member is None:
        return _anonymize(entry, _("Anonymous %d") % entry.badge, [], by)
    return anonymize_member(member=entry.member, by=by).entries.get(pk=entry.pk)


def anonymize_member(*, member: Member, by: Actor = None) -> Member:
    with changing_member(member) as member:
        alias = _("Anonymous %d") % member.badge
        known_as = [member.name, member.full_name, member.contact]
        for entry in member.entries.all():
            _anonymize(entry, alias, known_as, by)
        for event in member.series.events.exclude(entries__member=member):
            if _rewrite_announcements(event, _renamer(known_as, alias)):
                write_log(event, ANONYMIZED, by=by)
        member.name, member.key, member.full_name, member.contact = alias, player_key(alias), "", ""
        member.save()
        member.sign_ups.update(name=alias)
        member.series.imports.all().delete()
        forget_desk_answers()
    return member


def _anonymize(entry: Entry, alias: str, known_as: list[str], by: Actor) -> Entry:
    with changing_entry(entry, even_if_finished=True) as entry:
        person = entry.player
        rename = _renamer([entry.name, person.full_name, person.contact, *known_as], alias)
        _detach_person(entry)
        entry.event.imports.filter(kind="players").delete()  # They keep the details of before.
        entry.name, entry.key = alias, player_key(alias)
        entry.open_to_challenges, entry.whereabouts, entry.club = False, "", ""
        entry.save()
        entry.event.art.filter(entry=entry).delete()
        for place in entry.table_places.select_related("table_game__game"):
            place.table_game.game.seats.filter(number=place.position).update(name=alias)
            place.table_game.game.version += 1  # So that no cached page outlives the name.
            place.table_game.game.save(update_fields=["version"])
        _rewrite_receipts(entry.event, rename, entry)
        entry.event.staff_receipts.update(answer=None)
        forget_desk_answers()
        _rewrite_records(entry, rename)
        _rewrite_announcements(entry.event, rename)
        for award in Award.objects.filter(entry__event=entry.event):
            award.title = rename(award.title)[:MAX_TITLE_LENGTH]
            award.save(update_fields=["title"])
        write_log(entry.event, ANONYMIZED, by=by, entry=entry)
    return entry


def _rewrite_announcements(event: Event, rename: Rename) -> bool:
    naming = [each for each in event.announcements.all() if rename(each.text) != each.text]
    for announcement in naming:
        announcement.text = rename(announcement.text)[:MAX_ANNOUNCEMENT_LENGTH]
        announcement.save(update_fields=["text"])
    return bool(naming)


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


def _rewrite_receipts(event: Event, rename: Rename, entry: Entry | None = None) -> None:
    """They are reworded and not deleted, so that a phone's late retry still records nothing."""
    for receipt in Receipt.objects.filter(entry__event=event):
        answer = dict(receipt.answer)
        if "choices" in answer:
            answer["choices"] = [c | {"text": rename(c["text"])} for c in answer["choices"]]
        if entry and entry.badge in answer.get("badges", ()):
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
    """A game record that release 1.0.0 stored may say anything, to any depth."""
    for rows in (Result.objects, Claim.objects):
        told = rows.filter(match__seats__entry=entry, record__isnull=False)
        for key, game in told.values_list("pk", "record"):
            rows.filter(pk=key).update(record=_renamed(trimmed_record(game), rename))


def _renamed(value: Any, rename: Rename) -> Any:
    if isinstance(value, dict):
        return {k: v if k in REFEREES_KEYS else _renamed(v, rename) for k, v in value.items()}
    if isinstance(value, list):
        return [_renamed(item, rename) for item in value]
    return rename(value) if isinstance(value, str) else value
