"""Carries out one order, and plays on until somebody has something to decide."""

from collections.abc import Sequence

from brawlboard.core.errors import Conflict
from brawlboard.core.i18n import gettext as _
from games.engine.errors import Illegal
from games.engine.events import Event
from games.engine.moves import PASS, PICKPOCKET, Move
from games.engine.pickpocket import resolve_pickpocket
from games.engine.resolution import resolve_attack
from games.engine.rolling import Decks, Roller
from games.engine.sides import Side, Sides
from games.engine.wargame.battle import QUIET_TURNS, Battle, Duty, March, Task
from games.engine.wargame.events import Ending, Kind, WarEvent
from games.engine.wargame.field import Field, Fighter
from games.engine.wargame.geometry import Point
from games.engine.wargame.orders import Order, Place, Truce, Walk
from games.engine.wargame.terms import Terms

Log = list[WarEvent]


def open_battle(terms: Terms, fighters: Sequence[Fighter], decks: Decks) -> Battle:
    """The battle after the opening roll, with the worst initiative to be placed first."""
    field = Field(terms.table, tuple(fighters))
    order = tuple(sorted(range(len(fighters)), key=field.rank))
    return Battle(field, order, terms.pickpocketing, decks, Duty(Task.PLACE, order[-1]))


def carry_out(battle: Battle, seat: int, order: Order, roller: Roller) -> tuple[Battle, Log]:
    """The battle after `seat` gives an order, and what happened. Raises Refused."""
    log: Log = []
    if battle.ending:
        raise Conflict(_("The battle is already over."))
    if isinstance(order, Place) != (battle.duty.task is Task.PLACE):
        raise Conflict(_("Every fighter is placed once, before anything else is done."))
    if isinstance(order, Truce):
        battle = _truce(battle, seat, order.agrees, log)
    elif battle.agreed:
        raise Conflict(_("The proposal to end the battle must be answered first."))
    elif seat != battle.actor.seat:
        message = _(
            "It is for %(name)s to act: seat %(number)d, which a record calls player %(index)d."
        )
        name, index = battle.actor.name, battle.actor.seat
        raise Conflict(message % {"name": name, "number": index + 1, "index": index})
    elif isinstance(order, Place):
        battle = _place(battle, order.at, log)
    elif isinstance(order, Walk):
        battle = _declare(battle, order.to, log)
    elif order.type == PASS:
        battle = _pass(battle, log)
    else:
        battle = _attack(battle, order, roller, log)
    if battle.ending:
        log.append(WarEvent("end"))
    return battle, log


def _truce(battle: Battle, seat: int, agrees: bool, log: Log) -> Battle:
    if seat not in battle.awaiting or not (agrees or battle.agreed):
        raise Conflict(
            _("The player to act may propose an end, and then the others who have dice answer.")
        )
    log.append(WarEvent("agree" if agrees else "refuse", seat))
    battle = battle._replace(agreed=battle.agreed | {seat} if agrees else frozenset())
    return battle if battle.awaiting else battle._replace(ending=Ending.AGREED)


def _place(battle: Battle, point: Point, log: Log) -> Battle:
    if fault := battle.spot_fault(point):
        raise Illegal(fault)
    fighter = battle.duty.fighter
    log.append(WarEvent("place", fighter=fighter, path=(point, point)))
    battle, met = _stand(battle, fighter, point, log)
    if still_to_place := battle.order.index(fighter):
        return battle._replace(duty=Duty(Task.PLACE, battle.order[still_to_place - 1]))
    return _strike(battle, fighter, met, log) if met else _start_turn(battle)


def _stand(battle: Battle, fighter: int, point: Point, log: Log) -> tuple[Battle, tuple[int, ...]]:
    """Also gives the opponents newly engaged over whom the fighter has the initiative."""
    before, field = battle.field.engagements_of(fighter), battle.field.standing(fighter, point)
    begun = [each for other, each in field.engagements_of(fighter).items() if other not in before]
    log.extend(WarEvent("engage", fighter=each.leader, other=each.follower) for each in begun)
    led = tuple(each.follower for each in begun if each.leader == fighter)
    return battle._replace(field=field), led


def _strike(battle: Battle, fighter: int, targets: tuple[int, ...], log: Log) -> Battle:
    battle = battle._replace(duty=Duty(Task.STRIKE, fighter, targets))
    return battle if _has_choice(battle) else _pass(battle, log)


def _has_choice(battle: Battle) -> bool:
    return any(battle.attacks()) or any(battle.pickpockets())


def _declare(battle: Battle, end: Point, log: Log) -> Battle:
    if battle.duty.task is not Task.TURN:
        raise Illegal(_("%(name)s may attack now, but not move.") % {"name": battle.actor.name})
    fighter = battle.duty.fighter
    if end == battle.actor.at:
        return _pass(battle, log)
    if fault := battle.spot_fault(end):
        raise Illegal(fault)
    if shooters := battle.shooters(end):
        log.append(WarEvent("declare", fighter=fighter, path=(battle.field.position(fighter), end)))
    return _play_on(battle._replace(march=March(fighter, end, shooters)), log)


def _pass(battle: Battle, log: Log) -> Battle:
    if not battle.can_pass:
        message = _("%(name)s has a legal attack, and must make it at once.")
        raise Illegal(message % {"name": battle.actor.name})
    fighter, field = battle.duty.fighter, battle.field
    engaged = list(field.engagements_of(fighter))
    kind: Kind = "stay"
    if battle.march:
        kind = "hold fire"
    elif engaged and not battle.can_hit(engaged):
        kind, field = "pass", field.freeing(fighter)
    log.append(WarEvent(kind, fighter=fighter))
    return _play_on(battle._replace(field=field), log)


def _attack(battle: Battle, move: Move, roller: Roller, log: Log) -> Battle:
    _check_target(battle, move)
    fighter, target = battle.duty.fighter, move.defender
    attacker, defender = battle.actor, battle.field.fighters[target]
    # The dice rules count in seats, since decks and attempts at theft belong to players.
    move = move._replace(defender=defender.seat)
    resolve = resolve_pickpocket if move.type == PICKPOCKET else resolve_attack
    mine, theirs, extra_turn = resolve(move, attacker.side, defender.side, roller, attacker.seat)

    before = _by_seat({attacker.seat: attacker.side, defender.seat: defender.side})
    after = _by_seat({attacker.seat: mine, defender.seat: theirs})
    clash = Event("move", 0, before, after, attacker.seat, move=move, rolls=tuple(roller.rolls))
    kind: Kind = "parting shot" if battle.duty.task is Task.PARTING_SHOT else "attack"
    log.append(WarEvent(kind, fighter=fighter, other=target, clash=clash))

    field = battle.field.holding(fighter, mine).holding(target, theirs)
    captured = len(mine.captured) > len(attacker.side.captured)
    battle = battle._replace(
        field=field if battle.march else field.freeing(fighter),
        decks=roller.decks,
        duty=Duty(Task.EXTRA, fighter, (target,)),
        last_capture=battle.full_turn if captured else battle.last_capture,
    )
    if len(field.seats_with_dice) <= 1:
        return battle._replace(march=None, ending=Ending.LAST_STANDING)
    return battle if extra_turn and any(battle.attacks()) else _play_on(battle, log)


def _check_target(battle: Battle, move: Move) -> None:
    if move.type == PICKPOCKET and not battle.pickpocketing:
        raise Illegal(_("This match is not played with pickpocketing."))
    if move.defender in battle.duty.targets:
        return
    if battle.duty.task is Task.TURN:
        message = _("%(name)s may attack only an opposing fighter within an inch.")
    else:
        message = _("This attack by %(name)s must be on %(targets)s.")
    targets = ", ".join(battle.field.fighters[target].name for target in battle.duty.targets)
    raise Illegal(message % {"name": battle.actor.name, "targets": targets})


def _by_seat(sides: dict[int, Side]) -> Sides:
    return tuple(sides.get(seat, Side(())) for seat in range(max(sides) + 1))


def _play_on(battle: Battle, log: Log) -> Battle:
    """Go on with a declared move if there is one, and otherwise to the next turn."""
    march = battle.march
    if march is None or battle.field.fighters[march.fighter].at is None:
        return _next_turn(battle._replace(march=None))
    for place, shooter in enumerate(march.shooters):
        offered = battle._replace(
            duty=Duty(Task.PARTING_SHOT, shooter, (march.fighter,)),
            march=march._replace(shooters=march.shooters[place + 1 :]),
        )
        if _has_choice(offered):
            return offered
    return _arrive(battle._replace(march=None), march, log)


def _arrive(battle: Battle, march: March, log: Log) -> Battle:
    fighter = march.fighter
    start, stop = battle.field.position(fighter), battle.field.stopping_point(fighter, march.end)
    kind: Kind = "move" if stop == march.end else "stop short"
    log.append(WarEvent(kind, fighter=fighter, path=(start, stop)))
    battle, met = _stand(battle, fighter, stop, log)
    return _strike(battle, fighter, met, log) if met else _next_turn(battle)


def _next_turn(battle: Battle) -> Battle:
    turn, full_turn = battle.turn, battle.full_turn
    while True:
        laps, turn = divmod(turn + 1, len(battle.order))
        full_turn += laps
        if battle.field.fighters[battle.order[turn]].at:
            break
    battle = _start_turn(battle._replace(turn=turn, full_turn=full_turn))
    return battle._replace(ending=Ending.QUIET) if battle.quiet_turns >= QUIET_TURNS else battle


def _start_turn(battle: Battle) -> Battle:
    fighter = battle.order[battle.turn]
    targets = tuple(sorted(battle.field.engagements_of(fighter)))
    return battle._replace(duty=Duty(Task.TURN, fighter, targets))
