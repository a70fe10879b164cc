"""Sets up wargames for tests. Lengths are in inches."""

from games.engine import Roller, ScriptedDice, Side, read_row, special_for
from games.engine.wargame import INCH, Point, Table, Wargame, agree_terms
from games.engine.wargame.field import Fighter
from games.engine.wargame.flow import carry_out, open_battle
from games.engine.wargame.orders import read_order

BARE = Table()


def at(x, y):
    return Point(round(x * INCH), round(y * INCH))


def drafted(*squads, vetoes=0):
    """A game after its draft. Each squad is a list of names and recipes."""
    game = Wargame.start(agree_terms(len(squads), BARE, squad_size=len(squads[0]), vetoes=vetoes))
    for picks in zip(*squads, strict=True):
        for seat, (name, recipe) in enumerate(picks):
            game = game.apply(seat, {"type": "pick", "fighter": name, "recipe": recipe})
    return game


class Scene:
    """A battle between fighters given as (seat, dice, spot). Those with a spot are placed."""

    def __init__(self, *fighters, table=BARE, options=(), names=None):
        names = names or "ABCDEFGH"
        rolled = [
            Fighter(seat, name, Side(read_row(dice), (), special_for(name)))
            for name, (seat, dice, _spot) in zip(names, fighters, strict=False)
        ]
        players = len({fighter.seat for fighter in rolled})
        self.battle = open_battle(
            agree_terms(players, table, squad_size=1, options=options), rolled, {}
        )
        for fighter in reversed(self.battle.order):
            if spot := fighters[fighter][2]:
                self.order({"type": "place", "at": list(spot)})

    def order(self, written, rolls=(), seat=None):
        dice = ScriptedDice(rolls)
        seat = self.battle.actor.seat if seat is None else seat
        roller = Roller(dice, self.battle.decks)
        self.battle, self.events = carry_out(self.battle, seat, read_order(written), roller)
        assert dice.unused == []

    def move(self, x, y):
        self.order({"type": "move", "to": [x, y]})

    def stay(self, times=1):
        for _time in range(times):
            self.order({"type": "pass"})

    def attack(self, name, *, rolls, die=0, target=0, kind="power"):
        move = {"type": kind, "attackers": [die], "targets": [target]}
        self.order({**move, "defender": self.index(name)}, rolls)

    def index(self, name):
        return [fighter.name for fighter in self.battle.field.fighters].index(name)

    def __getitem__(self, name):
        return self.battle.field.fighters[self.index(name)]

    @property
    def awaited(self):
        return self.battle.actor.name, self.battle.duty.task.value

    @property
    def engagements(self):
        """Each as two names, the one with the initiative first."""
        fighters = self.battle.field.fighters
        pairs = self.battle.field.engagements
        return sorted(fighters[each.leader].name + fighters[each.follower].name for each in pairs)
