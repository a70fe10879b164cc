"""Creating, editing, finishing and deleting an event, and choosing its staff."""

import re
import secrets
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from fighters.selectors import fighter_named
from games.models import PlayedGame
from tournaments.display.queries.standings import StandingRow, champions, event_standings
from tournaments.event_options import EVENT_OPTIONS, FIELD_OPTIONS, TIME_OPTIONS
from tournaments.formats import format_named
from tournaments.formats.history import UNSETTLED, Status
from tournaments.formats.options import (
    BadSetting,
    Text,
    describe_settings,
    option_named,
    read_settings,
)
from tournaments.formats.paired import PairedFormat
from tournaments.formats.presets import StagePlan
from tournaments.models import (
    Entry,
    Event,
    FighterRule,
    Match,
    Membership,
    Player,
    Seat,
    Series,
    Stage,
)
from tournaments.names import is_visible, tidy_text
from tournaments.players.services.sign_ups import move_up
from tournaments.results.services.follow_on import keep_up
from tournaments.results.services.rulings import count_on_trust
from tournaments.rounds.services.stages import add_stage
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.queries.events import current_settings
from tournaments.shared.queries.players import Admission
from tournaments.shared.receipts import forget_desk_answers, is_new
from tournaments.times import in_zone

if TYPE_CHECKING:
    from django.contrib.auth.models import User

import hashlib

from django.contrib.auth.models import User

from brawlboard.core.errors import NotAllowed, NotFound
from tournaments.codes import new_token
from tournaments.models import Invitation
from tournaments.models.events import GOOD_FOR
from tournaments.shared.queries.events import Role, is_at_least, role_in

MAX_SEED = 2**63 - 1
MAX_NAME_LENGTH = 120
SLUG = re.compile(r"[-a-zA-Z0-9_]{1,60}")


@transaction.atomic
def create_event(
    *,
    slug: str,
    format: str,
    name: str = "",
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    owner: "User | None" = None,
    is_demo: bool = False,
    series: Series | None = None,
    later_stages: Sequence[StagePlan] = (),
) -> Event:
    rules = format_named(format)
    if seed is not None and abs(seed) > MAX_SEED:
        raise BadSetting("seed", _("The seed must be a number of at most 18 digits."))
    event = Event(
        name=_check_name(name or slug),
        seed=secrets.randbelow(10**9) if seed is None else seed,
        timezone=local_zone(),
        is_demo=is_demo,
        series=series,
    )
    claim_slug(event, slug)
    started_at = None if rules.paired else timezone.now()
    stage = event.stages.create(format=rules.id, started_at=started_at)
    _apply_settings(event, stage, settings or {})
    if owner:
        event.memberships.create(user=owner, role=Membership.Role.OWNER)
    write_log(event, gettext_noop("Created the event"), by=owner)
    for each in later_stages:
        add_stage(event=event, format=each.format, cut=each.cut, settings=each.chosen, by=owner)
    return event


def check_slug(slug: str) -> None:
    if not SLUG.fullmatch(slug):
        problem = _('"%s" cannot be an address: use up to 60 letters a to z, digits, - and _.')
        raise BadSetting("slug", problem % slug[:70])


def claim_slug(event: Event, slug: str) -> None:
    """Save a new event under `slug`, if that is well formed and free."""
    check_slug(slug)
    event.slug = slug
    try:
        with transaction.atomic():
            event.save()
    except IntegrityError:
        raise BadSetting("slug", _('An event "%s" already exists.') % slug) from None


def edit_event(
    *, event: Event, name: str = "", settings: Mapping[str, object], by: Actor = None
) -> Event:
    """Change the given settings, of the event and of its present stage, and leave the others."""
    with changing(event) as event:
        before = current_settings(event) | {"name": event.name}
        event.name = _check_name(name or event.name)
        barred = _barred_in_use(event)
        _apply_settings(event, event.stage, settings)
        _note_bans(event.stage, [each for each in _barred_in_use(event) if each not in barred])
        after = current_settings(event) | {"name": event.name}
        changed = {key: value for key, value in after.items() if value != before[key]}
        _check_may_change(event.stage, changed, before)
        if changed:
            listed = _describe(event, changed)
            write_log(event, gettext_noop("Changed %(settings)s"), by=by, settings=listed)
            if changed.get("confirmation") == "trust":
                count_on_trust(event, by=by)
            keep_up(event.stage, by=by)
            move_up(event, by=by)
    return event


def finish_event(*, event: Event, by: Actor = None) -> list[StandingRow]:
    """Freeze the standings, and return the champion, or those who share the title."""
    with changing(event) as event:
        disputed = event.matches.filter(status=Status.DISPUTED).values_list("number", flat=True)
        if disputed:
            problem = _("The event cannot finish while a result is disputed. Settle match %s.")
            raise Conflict(problem % ", ".join(map(str, disputed[:20])))
        event.finished_at = timezone.now()
        event.save(update_fields=["finished_at"])
        winners = champions(event_standings(event))
        champion = winners[0].entry if len(winners) == 1 else None
        write_log(event, gettext_noop("Finished the event"), by=by, entry=champion)
    return winners


def reopen_event(*, event: Event, by: Actor = None) -> None:
    with changing(event, even_if_finished=True) as event:
        if not event.finished:
            raise Conflict(_("%s is not finished.") % event.name)
        event.finished_at = None
        event.save(update_fields=["finished_at"])
        write_log(event, gettext_noop("Reopened the event"), by=by)


def delete_event(*, event: Event) -> None:
    with changing(event, even_if_finished=True) as event:
        PlayedGame.objects.filter(table_game__stage__event=event).delete()
        event.delete()
        forget_desk_answers()
        Player.objects.filter(entries=None).delete()


def local_zone() -> str:
    """The organizer's laptop is usually where the event is."""
    import tzlocal

    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


def _barred_in_use(event: Event) -> list[tuple[str, Entry]]:
    """Fighters that the event does not admit, each with a player who is due to use it."""
    entries = event.entries.filter(status=Entry.Status.ACTIVE).in_bulk()
    if event.stage.rules.picks_fighters:
        seats = Seat.objects.filter(match__stage=event.stage, match__status=Status.OPEN)
        used = [(seat.pick, entries[seat.entry_id]) for seat in seats if seat.entry_id in entries]
    else:
        used = [(entry.fighter_name, entry) for entry in entries.values()]
    admitted = {"", *Admission(event).fighters().values_list("name", flat=True)}
    return [each for each in dict.fromkeys(used) if each[0] not in admitted]


def _note_bans(stage: Stage, barred: list[tuple[str, Entry]]) -> None:
    for fighter in sorted({fighter for fighter, _entry in barred}):
        players = ", ".join(stage.event.label(entry) for used, entry in barred if used == fighter)
        line = _("%(fighter)s is no longer allowed, and is in use by %(players)s.")
        note(line % {"fighter": fighter, "players": players})
    if not barred:
        return
    if stage.rules.picks_fighters:
        note(_("Reports are refused until the pick is changed, as the match’s page can do."))
    elif stage.rules.multiplayer:
        note(_("They play on with it until the desk changes their fighter, under Players."))
    else:
        note(
            _("Their next results are refused until the desk changes their fighter, under Players.")
        )
    note(_("Results that are in already still count."))


def _check_may_change(stage: Stage, keys: Collection[str], before: Mapping[str, Any]) -> None:
    def refusal(key: str, problem: str) -> BadSetting:
        return BadSetting(key, problem, setting=option_named(stage.rules.options, key))

    if "wins_needed" in keys and stage.matches.exclude(result="").exists():
        raise refusal("wins_needed", _("%(setting)s cannot change once there are results."))
    if stage.rules.advances_winners and (match := _resized_match(stage, before)):
        key = next(key for key in ("final_wins_needed", "finals_top", "third_place") if key in keys)
        problem = _("%%(setting)s would change the length of match %d, which has a result.")
        raise refusal(key, problem % match.number)
    if stage.started and isinstance(stage.rules, PairedFormat):
        for key in set(stage.rules.fixed_at_start).intersection(keys):
            raise refusal(key, _("%(setting)s cannot change once the stage has started."))


def _resized_match(stage: Stage, before: Mapping[str, Any]) -> Match | None:
    earlier = {key: before[key] for key in stage.settings}
    for match in stage.matches.filter(status__in=[Status.CONFIRMED, *UNSETTLED]):
        if match.wins_needed != stage.rules.length_of(match, earlier, stage.state):
            return match
    return None


def _check_name(name: str) -> str:
    name = tidy_text(name)
    if not is_visible(name) or len(name) > MAX_NAME_LENGTH:
        raise BadSetting("name", _("An event's name has 1 to %d characters.") % MAX_NAME_LENGTH)
    return name


def _apply_settings(event: Event, stage: Stage, given: Mapping[str, object]) -> None:
    settings = read_settings((*EVENT_OPTIONS, *stage.rules.options), given)
    for option in FIELD_OPTIONS:
        if option.key in settings:
            setattr(event, option.key, settings.pop(option.key))
    _place_times(event)
    event.save()
    _replace_lists(event, settings.pop("allow", None), settings.pop("ban", None))
    # Defaults are kept too, so that a later release's defaults cannot change a stored event.
    stage.chosen_settings = stage.settings | settings
    stage.rules.check_settings(stage.settings)
    stage.save(update_fields=["chosen_settings"])


def _place_times(event: Event) -> None:
    earlier = None
    for option in (option for option in TIME_OPTIONS if getattr(event, option.key)):
        key = option.key
        try:
            setattr(event, key, in_zone(getattr(event, key), event.zone))
        except Refused as refusal:
            raise BadSetting(key, str(refusal)) from None
        if earlier and getattr(event, key) < getattr(event, earlier.key):
            problem = _("%(later)s cannot be before %(earlier)s.")
            raise BadSetting(key, problem, later=option, earlier=earlier)
        earlier = option


def _replace_lists(
    event: Event, allow: tuple[str, ...] | None, ban: tuple[str, ...] | None
) -> None:
    listed: dict[int, FighterRule] = {}
    for key, names in {"allow": allow, "ban": ban}.items():
        if names is None:
            continue
        event.fighter_rules.filter(allowed=key == "allow").delete()
        for name in names:
            try:
                fighter = fighter_named(name)
            except Refused as refusal:
                raise BadSetting(key, str(refusal)) from None
            rule = FighterRule(event=event, fighter=fighter, allowed=key == "allow")
            if listed.setdefault(fighter.pk, rule).allowed != rule.allowed:
                raise BadSetting(key, _("%s cannot be both allowed and banned.") % fighter.name)
    event.fighter_rules.filter(fighter__in=listed).delete()
    FighterRule.objects.bulk_create(listed.values())


def _describe(event: Event, changed: Mapping[str, Any]) -> str:
    name = Text(key="name", label=gettext_noop("Name"))
    local = {k: v.astimezone(event.zone) for k, v in changed.items() if isinstance(v, datetime)}
    return describe_settings(
        (name, *EVENT_OPTIONS, *event.stage.rules.options), {**changed, **local}
    )


INVITABLE = (Role.SCOREKEEPER, Role.ORGANIZER)


def invite_staff(
    *, event: Event, role: Role, note: str = "", key: str = "", by: User | None = None
) -> str:
    """Returns the link's token, which is not kept. Only the same form's `key` gives it again."""
    if role not in INVITABLE:
        raise Refused(_("Invite a scorekeeper or a co-organizer."))
    asked = ascii((key or new_token(), event.pk, str(role), note, by and by.pk))
    token = salted_hmac("invitation", asked, algorithm="sha256").hexdigest()[:32]
    with changing(event, even_if_finished=True) as event:
        if not is_new(asked):
            return token
        event.invitations.create(
            role=role,
            note=tidy_text(note),
            digest=_digest(token),
            invited_by=by,
            expires_at=timezone.now() + GOOD_FOR,
        )
        write_log(event, gettext_noop("Made an invitation: %(role)s"), by=by, role=str(role))
    return token


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=_digest(token)).first()
    if invitation is None or invitation.expired:
        raise NotFound(
            _(
                "This invitation has been used or withdrawn, or is too old. Ask for another. "
                "If you have just used it yourself, sign in at the desk."
            )
        )
    return invitation


def accept_invitation(*, token: str, user: User) -> Event:
    """Saves `user` too if they are new. Somebody who has the role already leaves the link good."""
    with changing(find_invitation(token).event, even_if_finished=True) as event:
        invitation = find_invitation(token)  # Again, now that nobody else can use it.
        if user.pk is None:
            user.save()
        if not is_at_least(role_in(event, user), Role(invitation.role)):
            event.memberships.update_or_create(user=user, defaults={"role": invitation.role})
            invitation.delete()
            message = gettext_noop("Joined the staff: %(role)s")
            write_log(event, message, by=user, role=invitation.role)
    return event


def withdraw_invitation(*, event: Event, key: int, by: User | None = None) -> None:
    with changing(event, even_if_finished=True) as event:
        if not event.invitations.filter(pk=key).delete()[0]:
            raise Conflict(_("That invitation has been used or withdrawn. Check the staff list."))
        write_log(event, gettext_noop("Withdrew an invitation"), by=by)


def remove_staff(*, event: Event, key: int, by: User | None = None) -> None:
    """Their open invitations go too, or they could let themselves back in."""
    with changing(event, even_if_finished=True) as event:
        membership = event.memberships.filter(pk=key).first()
        if membership is None:
            raise Conflict(_("That person has been removed from the staff already."))
        if membership.role == Role.OWNER:
            raise NotAllowed(_("An event's owner cannot be removed."))
        event.invitations.filter(invited_by=membership.user).delete()
        membership.delete()
        name = membership.user.get_username()
        write_log(event, gettext_noop("Removed %(name)s from the staff"), by=by, name=name)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
