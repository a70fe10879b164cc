"""Stored games with known dice, and the forms that a player's page would send."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.urls import reverse

from brawlboard.core.errors import Conflict
from games.engine import ScriptedDice
from games.services import moves
from games.services.dice_kind import DICE, dice_setup
from games.services.storage import NewSeat, create_game, open_game

ANN, BO, CY = "ann-" * 6, "bo--" * 6, "cy--" * 6
NAMES = ("Ann", "Bo", "Cy")


class Table:
    def __init__(self, code):
        self.code = code

    @classmethod
    def lay(cls, *recipes, holders=(ANN, BO, CY), real_dice=False, wins_needed=1, **rules):
        """A holder is a token, a bot's id, or "" for an empty seat."""
        setup = dice_setup([("", recipe) for recipe in recipes], wins_needed=wins_needed, **rules)
        seats = [
            NewSeat(name, token=holder) if holder in (ANN, BO, CY) else NewSeat(name, bot=holder)
            for name, holder, _recipe in zip(NAMES, holders, recipes, strict=False)
        ]
        return cls(create_game(kind=DICE, setup=setup, seats=seats, real_dice=real_dice).code)

    @property
    def now(self):
        return open_game(self.code)

    def row(self, seat):
        return " ".join(map(str, self.now.state.sides[seat].dice))

    def url(self, route="seat", token=ANN):
        return reverse(f"play:{route}", args=[self.code, token] if token else [self.code])

    def decide(self, seat, decision, turn=None):
        now = self.now
        token, turn = now.seats[seat].token, turn or now.game.turn
        moves.make_decision(code=self.code, token=token, seat=seat, turn=turn, decision=decision)

    def rolled(self, *numbers):
        """Store an opening roll, as though the server had made it."""
        now = self.now
        now.state.apply(0, {"type": "roll"}, ScriptedDice(numbers))
        step = {"seat": 0, "decision": {"type": "roll"}, "numbers": list(numbers)}
        now.game.steps.create(number=len(now.steps), **step)
        return self

    def type(self, *numbers, token=ANN):
        for number in numbers:
            moves.type_roll(code=self.code, token=token, turn=self.now.game.turn, number=number)

    def take_back(self, token=ANN):
        moves.take_back(code=self.code, token=token, turn=self.now.game.turn)

    def post(self, client, route="decide", token=ANN, **fields):
        return client.post(self.url(route, token), {"turn": self.now.game.turn, "seat": 0} | fields)


def power(attacker, target, defender=1):
    return {"type": "power", "attackers": [attacker], "defender": defender, "targets": [target]}


def at_once(*actions):
    """Run each on a connection of its own, and count those that were not refused."""
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action() is not False
        except Conflict:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(run, actions))
