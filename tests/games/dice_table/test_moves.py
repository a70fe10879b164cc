import pytest

from brawlboard.core.errors import Conflict, NotAllowed, Refused
from games.engine import referee_game
from games.models import GameStep, PlayedGame
from games.services import moves
from games.services.seats import accept_invitation
from games.services.storage import Unplayable
from tests.games.dice_table.tables import ANN, BO, Table, power

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    """Ann is to move."""
    return Table.lay("(4) (20)", "(6) (8)").rolled(1, 7, 3, 8)


def test_a_move_is_stored_with_its_roll_and_reads_back_the_same(table):
    table.decide(0, power(1, 0))

    (rolled,) = GameStep.objects.last().numbers
    assert (table.row(0), table.row(1)) == (f"(4):1 (20):{rolled}", "(8):8")


@pytest.mark.parametrize(
    ("token", "seat", "decision", "rule"),
    [
        (ANN, 0, power(0, 0), "Power"),
        (ANN, 0, {"type": "pass"}, "has a legal attack may not pass"),
        (BO, 1, power(1, 0, defender=0), "not Bo's turn"),
        (BO, 0, power(1, 0), "another seat"),
        ("", 0, power(1, 0), "holds no seat"),
    ],
)
def test_a_refused_move_names_its_rule_and_changes_nothing(table, token, seat, decision, rule):
    before = PlayedGame.objects.values().get()

    with pytest.raises(Refused, match=rule):
        moves.make_decision(code=table.code, token=token, seat=seat, turn=1, decision=decision)

    assert (PlayedGame.objects.values().get(), GameStep.objects.count()) == (before, 1)


def test_sending_a_move_again_rolls_nothing_even_on_the_movers_next_turn():
    table = Table.lay("(1) M(20)", "(4) (4) (4)").rolled(4, 4, 4)
    table.decide(0, power(1, 0), turn=1)
    table.decide(1, power(0, 0, defender=0))

    with pytest.raises(moves.Stale):
        table.decide(0, power(0, 0), turn=1)
    assert GameStep.objects.count() == 3


def test_secret_choices_made_at_the_same_time_both_count_but_only_once():
    table = Table.lay("(X)", "(X)")
    table.decide(0, {"type": "sizes", "swing": {"X": 4}}, turn=1)
    with pytest.raises(Conflict):
        table.decide(0, {"type": "sizes", "swing": {"X": 5}}, turn=1)
    table.decide(1, {"type": "sizes", "swing": {"X": 9}}, turn=1)

    assert table.rolled(1, 2).row(0) + table.row(1) == "(X=4):1(X=9):2"


def test_a_bot_moves_only_on_its_turn_and_leaves_the_opening_roll_to_people():
    table = Table.lay("(20)", "(4) (8)", holders=(ANN, "greedy"))
    assert not moves.play_bot(code=table.code)

    table.rolled(5, 1, 6)
    assert moves.play_bot(code=table.code)
    assert not moves.play_bot(code=table.code)
    assert referee_game(table.now.game.record).winner == 1


def test_a_table_needs_a_person():
    with pytest.raises(Refused, match="person"):
        Table.lay("(4)", "(4)", holders=("greedy", "greedy"))


def test_a_game_written_in_the_first_notation_still_opens():
    """These rows are frozen. If they stop opening, so do the games that people have saved."""
    players = [{"fighter": "", "recipe": "(4) (X)"}, {"fighter": "", "recipe": "(6) (8)"}]
    setup = {"variant": "duel", "wins_needed": 1, "players": players}
    game = PlayedGame.objects.create(kind="dice", notation=1, setup=setup)
    skill = {"type": "skill", "attackers": [0, 1], "defender": 1, "targets": [1]}
    steps = [
        ({"type": "sizes", "swing": {"X": 12}, "option": []}, []),
        ({"type": "roll"}, [2, 5, 3, 7]),
    ]
    for number, (decision, numbers) in enumerate([*steps, (skill, [1, 9])]):
        game.steps.create(number=number, seat=0, decision=decision, numbers=numbers)

    assert Table(game.code).row(0) == "(4):1 (X=12):9"


def test_a_game_from_a_later_release_is_refused_in_words(table):
    PlayedGame.objects.update(notation=99)

    with pytest.raises(Unplayable, match="later release"):
        table.row(0)


def test_a_finished_game_that_the_rules_no_longer_follow_keeps_its_record(client, table):
    table.decide(0, {"type": "surrender"})
    GameStep.objects.filter(number=1).update(decision={"type": "forgotten"})

    assert client.get(table.url()).url == table.url("replay", None)
    assert referee_game(client.get(table.url("record", None)).json()).winner == 1


@pytest.fixture
def real():
    """Real dice, with Ann to move."""
    table = Table.lay("(4) (20)", "(6) (8)", real_dice=True)
    table.decide(0, {"type": "roll"})
    table.type(1, 7)
    table.type(3, 8, token=BO)
    return table


def test_with_real_dice_a_move_waits_for_its_roll(real):
    real.decide(0, power(1, 0))
    assert real.row(1) == "(6):3 (8):8"
    with pytest.raises(Conflict, match="roll must be typed"):
        real.decide(0, power(1, 0))
    with pytest.raises(Refused, match="cannot show 21, only 1 to 20"):
        real.type(21)
    with pytest.raises(NotAllowed):
        real.type(2, token=BO)

    real.type(12)
    assert (real.row(0), real.row(1)) == ("(4):1 (20):12", "(8):8")


def test_a_typing_slip_is_taken_back_by_the_mover_alone(real):
    real.decide(0, power(1, 0))
    real.type(12)
    with pytest.raises(Conflict, match="Only the player who made"):
        real.take_back(BO)

    real.take_back()
    real.type(13)
    assert (real.row(0), real.now.game.taken_back) == ("(4):1 (20):13", 1)


def test_taking_back_twice_undoes_the_move_itself(real):
    real.decide(0, power(1, 0))
    real.type(12)
    real.take_back()
    real.take_back()

    assert (real.now.awaiting, real.now.game.draft, real.row(1)) == ((0,), None, "(6):3 (8):8")


def test_taking_back_the_last_move_reopens_a_casual_game(real):
    real.decide(0, {"type": "surrender"})
    real.take_back()

    assert not real.now.game.finished


def test_a_secret_choice_stays_once_the_other_could_have_been_seen():
    table = Table.lay("(X)", "(X)", holders=(ANN, ANN), real_dice=True)
    for seat in (0, 1):
        table.decide(seat, {"type": "sizes", "swing": {"X": 4}})

    with pytest.raises(Conflict, match="secret choice"):
        table.take_back()


def test_the_servers_rolls_cannot_be_taken_back_or_typed(table):
    with pytest.raises(Conflict, match="server has rolled"):
        table.take_back()
    with pytest.raises(Conflict, match="No roll is waiting"):
        table.type(4)


def test_a_number_is_taken_back_by_the_owner_of_its_die_whoever_began_the_roll():
    table = Table.lay("(4)", "(6) (8)", real_dice=True)
    table.decide(0, {"type": "roll"})
    table.type(1)
    table.type(2, 3, token=BO)

    table.take_back(BO)
    table.take_back(BO)

    assert table.now.game.draft["numbers"] == [1]
    with pytest.raises(Conflict, match="Only the player who made"):
        table.take_back(BO)


def test_somebody_who_sits_down_under_a_name_that_is_taken_is_told_apart():
    table = Table.lay("(4)", "(6)", holders=(ANN, ""))
    invitation = table.now.seats[1].invitation

    accept_invitation(code=table.code, invitation=invitation, token=BO, name="ann")

    assert table.now.names == ["Ann", "ann 2"]
