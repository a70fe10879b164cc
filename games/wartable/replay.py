"""Lays out a wargame's record as steps for the replay viewer, each with the map as it stood."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from brawlboard.core.i18n import gettext as _
from games.engine import Verdict
from games.engine.moves import PICKPOCKET
from games.engine.reading import Json
from games.engine.wargame import Stage, WarEvent, Wargame, fighter_labels, narrate, replay_wargame
from games.storyboard import RoundTab, SeatView, Step, Storyboard, encodable, record_names
from games.wartable.chart import pieces_chart
from games.wartable.roster import fighter_views, squad_views

# A battle is one round of any length, so it comes in parts, which are shorter on a crowded map.
MOST_STEPS = 60
MOST_DISCS = 2000


def war_storyboard(
    record: Json, number: int | None = None, names: Sequence[str] = ()
) -> Storyboard:
    """Part `number`, from 1. By default it is the first, or the one that breaks a rule."""
    verdict, games = replay_wargame(record)
    if not games:
        return Storyboard(verdict, _fault(verdict), [], 0, [])
    names = names or record_names(record, "name")
    is_unfinished = _stops_early(record, verdict)
    total = len(games) + (not is_unfinished)
    size = min(MOST_STEPS, MOST_DISCS // len(games[0].draft.fighters))
    parts = [range(total)[start : start + size] for start in range(0, total, size)]
    if number is None or not 1 <= number <= len(parts):
        number = 1 if verdict.valid else len(parts)
    last = _last_step(games[-1], verdict, names)
    shown = parts[number - 1]
    steps = [_step(games, index, names) if index < len(games) else last for index in shown]
    summary = _("Every move so far follows the rules.") if is_unfinished else last.lines[0]
    tabs = [RoundTab(place, (), _title(part)) for place, part in enumerate(parts, 1)]
    return Storyboard(verdict, summary, tabs, number, steps, is_unfinished, shown.start, total)


def _title(part: range) -> str:
    if len(part) == 1:
        return _("Step %d") % part.stop
    return _("Steps %(first)d–%(last)d") % {"first": part.start + 1, "last": part.stop}


def _stops_early(record: Json, verdict: Verdict) -> bool:
    written = record["rounds"][0]
    claims_nothing = record.get("claim") is None and not written.get("claim")
    return claims_nothing and verdict.move == len(written["moves"])


def _fault(verdict: Verdict) -> str:
    reason = encodable(verdict.reason)
    if verdict.move is None:
        return reason
    return _("Move %(move)d: %(reason)s") % {"move": verdict.move + 1, "reason": reason}


def _step(games: Sequence[Wargame], index: int, names: Sequence[str]) -> Step:
    game, before = games[index], games[max(index - 1, 0)]
    step = game.steps[-1]
    lines = [encodable(line) for line in narrate(game, step.events, names)]
    if step.stage is Stage.ROLL:
        return Step(lines, _dice(game, *range(len(game.draft.fighters))), scene=_scene(game, names))
    assert before.battle is not None
    actor, event = before.battle.duty.fighter, step.events[0]
    caption = _("Placement")
    if step.stage is Stage.BATTLE:
        caption = _("Turn %d") % before.battle.full_turn
    if event.clash:
        # As in a duel, an attack is pictured as it is declared, with its dice still there.
        scene = _scene(replace(before, steps=()), names, actor, caption)
        return Step(lines, _clash(before, event), scene=scene)
    return Step(lines, _dice(game, actor), scene=_scene(game, names, actor, caption))


def _last_step(game: Wargame, verdict: Verdict, names: Sequence[str]) -> Step:
    """The result, or else what the referee refused, on the table as it then stood."""
    battle = game.battle
    assert battle is not None
    if not verdict.valid:
        actor = None if battle.ending else battle.duty.fighter
        dice = [] if actor is None else _dice(game, *battle.duty.targets, actor)
        return Step([_fault(verdict)], dice, is_fault=True, scene=_scene(game, names, actor))
    champions = ", ".join(names[seat] for seat in battle.champions)
    result = _("%s wins the battle.") if len(battle.champions) == 1 else _("%s share the win.")
    dice = _dice(game, *range(len(game.draft.fighters)))
    return Step([result % champions], dice, scene=_scene(game, names))


def _dice(game: Wargame, *fighters: int) -> list[SeatView]:
    assert game.battle is not None
    labels, all_of_them = fighter_labels(game), game.battle.field.fighters
    return [SeatView(encodable(labels[each]), all_of_them[each].side) for each in fighters]


def _clash(before: Wargame, event: WarEvent) -> list[SeatView]:
    assert event.clash is not None
    move, (mine, theirs) = event.clash.move, _dice(before, event.fighter, event.other)
    assert move is not None
    targets = () if move.type == PICKPOCKET else move.targets
    return [mine._replace(attackers=move.attackers), theirs._replace(targets=targets)]


def _scene(
    game: Wargame, names: Sequence[str], actor: int | None = None, caption: str = ""
) -> dict[str, Any]:
    assert game.battle is not None
    fighters = [
        each._replace(name=encodable(each.name), is_acting=each.number == actor)
        for each in fighter_views(game, names)
    ]
    return {
        "caption": caption,
        "chart": pieces_chart(game, game.battle),
        "discs": [(fighter, None) for fighter in fighters if fighter.at],
        "squads": squad_views(game, names, fighters),
    }
