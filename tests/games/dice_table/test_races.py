import pytest

from games.models import GameSeat, GameStep
from games.services import moves, seats
from tests.games.dice_table.tables import ANN, BO, CY, Table, at_once, power

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_move_sent_six_times_at_once_is_rolled_once():
    table = Table.lay("(4) (20)", "(6) (8)").rolled(1, 7, 3, 8)

    assert at_once(*[lambda: table.decide(0, power(1, 0), turn=1)] * 6) == 1
    assert GameStep.objects.count() == 2


def test_secret_choices_that_arrive_together_are_all_kept():
    table = Table.lay("(X)", "(X)", "(X)", variant="melee")
    choice = {"type": "sizes", "swing": {"X": 6}}

    assert at_once(*[lambda seat=seat: table.decide(seat, choice, 1) for seat in range(3)]) == 3
    assert table.now.state.phase == "roll"


def test_a_bot_asked_by_several_phones_moves_once():
    table = Table.lay("(6) (8)", "(4) (20)", holders=(ANN, "greedy")).rolled(3, 8, 1, 6)

    assert at_once(*[lambda: moves.play_bot(code=table.code)] * 4) == 1
    assert GameStep.objects.count() == 2


def test_two_people_with_one_invitation_get_one_seat():
    table = Table.lay("(4)", "(4)", holders=(ANN, ""))
    invitation = GameSeat.objects.get(number=1).invitation

    def sit(token):
        return lambda: seats.accept_invitation(code=table.code, invitation=invitation, token=token)

    assert at_once(sit(BO), sit(CY)) == 1
