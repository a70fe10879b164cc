"""Events in plain words."""

from collections.abc import Iterable, Sequence

from brawlboard.core.i18n import gettext as _
from games.engine.attacks import ATTACK_TYPES
from games.engine.dice import Die
from games.engine.events import Event
from games.engine.moves import PASS, PICKPOCKET, SURRENDER, Move
from games.engine.results import RoundResult
from games.engine.sides import plain_number


def describe(event: Event, names: Sequence[str]) -> list[str]:
    """One or more sentences, in the reader's language. `names` has one name for each seat."""
    if event.move:
        return _move(event, event.move, names)
    if event.result:
        return [_round(event, event.result, names)]
    if event.kind == "reaction":
        return _reaction(event, names)
    if event.kind == "roll":
        return _opening(event, names)
    if event.kind == "game":
        return [_game([names[seat] for seat in event.champions]), *_totals(event, names)]
    if event.seat is not None:
        words = {"name": names[event.seat], "die": event.joined}
        return [_("%(name)s brings in the Reserve die %(die)s.") % words]
    if event.joined:
        return [_("Both players take an Auxiliary die: %(dice)s.") % {"dice": event.joined}]
    return [_("The Auxiliary dice stay out.")]


def dice_in_words(dice: Iterable[Die]) -> str:
    return ", ".join(
        _("%(die)s showing %(value)d") % {"die": die.label, "value": die.value} for die in dice
    )


def _opening(event: Event, names: Sequence[str]) -> list[str]:
    lines = [_("Round %(number)d begins.") % {"number": event.round_index + 1}]
    for name, side in zip(names, event.after, strict=True):
        lines.append(
            _("%(name)s rolls %(dice)s.") % {"name": name, "dice": dice_in_words(side.dice)}
        )
    leads = (
        _("The dice are tied, and %(name)s wins the toss.")
        if event.tossed
        else _("%(name)s has the initiative.")
    )
    return [*lines, leads % {"name": names[event.seat or 0]}]


def _reaction(event: Event, names: Sequence[str]) -> list[str]:
    assert event.reaction is not None
    seat, chance = event.seat or 0, event.reaction.chance
    dice = event.after[seat].dice
    if chance is None:
        action = _("%(name)s uses Focus, and now has %(dice)s.")
        changed = [dice[index] for index, _value in event.reaction.focus]
    else:
        action, changed = _("%(name)s takes a Chance, and now has %(dice)s."), [dice[chance]]
    outcome = (
        _("%(name)s takes the initiative.")
        if event.next_seat == seat
        else _("%(name)s keeps the initiative.")
    )
    return [
        action % {"name": names[seat], "dice": dice_in_words(changed)},
        outcome % {"name": names[event.next_seat or 0]},
    ]


def _move(event: Event, move: Move, names: Sequence[str]) -> list[str]:
    seat = event.seat or 0
    who = {"name": names[seat]}
    if move.type == SURRENDER:
        return [_("%(name)s surrenders the round.") % who]
    if move.type == PASS:
        return [_("%(name)s passes.") % who, *_rolls(event, names)]
    mine = event.before[seat].dice
    lines = [
        _("%(name)s turns %(die)s down to %(value)d for Fire.")
        % {**who, "die": dice_in_words([mine[index]]), "value": value}
        for index, value in move.fire
    ]
    lines += [_attack(event, move, names), *_rolls(event, names)]
    lines += [
        _("%(name)s has no dice left.") % {"name": names[each]}
        for each in (move.defender, seat)
        if not event.after[each].dice
    ]
    if event.next_seat == seat:
        lines.append(_("%(name)s moves again.") % who)
    return lines


def _attack(event: Event, move: Move, names: Sequence[str]) -> str:
    seat = event.seat or 0
    mine, theirs = event.before[seat], event.before[move.defender]
    gained = len(event.after[seat].captured) > len(mine.captured)
    words = {
        "name": names[seat],
        "other": names[move.defender],
        "dice": dice_in_words(mine.dice[index] for index in move.attackers),
    }
    if move.type == PICKPOCKET:
        message = (
            _("%(name)s steals the captured %(loot)s from %(other)s.")
            if gained
            else _("%(name)s tries to steal the captured %(loot)s from %(other)s, and fails.")
        )
        return message % {**words, "loot": theirs.captured[move.targets[0]].label}
    message = (
        _("%(name)s captures %(other)s's %(targets)s by a %(type)s attack with %(dice)s.")
        if gained
        else _(
            "%(name)s makes a %(type)s attack on %(other)s's %(targets)s with %(dice)s, and "
            "captures nothing."
        )
    )
    targets = dice_in_words(theirs.dice[index] for index in move.targets)
    return message % {**words, "type": ATTACK_TYPES[move.type].title, "targets": targets}


def _rolls(event: Event, names: Sequence[str]) -> list[str]:
    # A drawn size needs no sentence: the roll that follows shows the die at that size.
    messages = {
        "face": _("%(name)s's %(die)s rolls %(number)d."),
        "card": _("%(name)s's %(die)s draws %(number)d."),
    }
    return [
        messages[ask.kind] % {"name": names[ask.seat], "die": ask.die.label, "number": number}
        for ask, number in event.rolls
        if ask.kind in messages and ask.die and ask.seat is not None
    ]


def _round(event: Event, result: RoundResult, names: Sequence[str]) -> str:
    scores = zip(names, result.as_json()["scores"], strict=True)
    words = {
        "number": event.round_index + 1,
        "scores": ", ".join(f"{name} {score}" for name, score in scores),
    }
    if result.winner is None:
        return _("Round %(number)d is tied: %(scores)s.") % words
    message = (
        _("%(name)s wins round %(number)d: %(scores)s.")
        if result.surrendered is None
        else _("%(name)s wins round %(number)d by surrender.")
    )
    return message % {**words, "name": names[result.winner]}


def _game(champions: Sequence[str]) -> str:
    if not champions:
        return _("Nobody has won by the last round allowed, so the match is cancelled.")
    if len(champions) == 1:
        return _("%(name)s wins the match.") % {"name": champions[0]}
    return _("The match is shared by %(names)s.") % {"names": ", ".join(champions)}


def _totals(event: Event, names: Sequence[str]) -> list[str]:
    listed = "; ".join(
        _("%(name)s %(wins)d and %(points)s")
        % {"name": names[seat], "wins": wins, "points": plain_number(points)}
        for seat, wins, points in event.totals
    )
    return [_("Rounds won, and points in all: %s.") % listed] if listed else []
