import random
from collections import defaultdict

import pytest

from tests.hall import event_of, play
from tournaments.display.queries.standings import standings_json
from tournaments.standings.rating import ratings


def random_duels(players, count, seed):
    chance = random.Random(seed)
    return [(*chance.sample(range(players), 2), 2, chance.randrange(2)) for _ in range(count)]


def test_one_win_by_two_rounds_to_nil():
    # 667 = (2 × (333 + 500) + 2 × 500) ÷ 4
    assert ratings([(1, 2, 2, 0)]) == {1: 667, 2: 333}


def test_the_same_record_rates_higher_against_a_stronger_opponent():
    strong, weak, ada, bo = 1, 2, 3, 4
    rated = ratings([(strong, weak, 2, 0), (ada, strong, 2, 1), (bo, weak, 2, 1)])
    assert rated[ada] > rated[bo]


def test_a_player_with_no_rounds_has_no_rating():
    assert ratings([]) == ratings([(1, 2, 0, 0)]) == {}


@pytest.mark.parametrize(
    "duels",
    [
        random_duels(8, 60, seed=1),
        random_duels(300, 250, seed=2),
        random_duels(300, 3000, seed=3),
        [(badge, badge + 1, 20, 3) for badge in range(500)],
    ],
    ids=["small", "sparse", "dense", "one long chain"],
)
def test_every_rating_is_the_mean_that_the_page_describes(duels):
    rated = ratings(duels)
    worth = defaultdict(lambda: [500, 500])
    for one, other, won, lost in duels:
        worth[one] += [rated[other] + 500] * won + [rated[other] - 500] * lost
        worth[other] += [rated[one] + 500] * lost + [rated[one] - 500] * won
    means = {badge: sum(values) / len(values) for badge, values in worth.items()}
    assert rated == pytest.approx(means, abs=1)


def test_neither_the_order_of_results_nor_who_reported_them_matters():
    duels = random_duels(40, 200, seed=4)
    turned = [(other, one, lost, won) for one, other, won, lost in duels]
    random.Random(5).shuffle(turned)
    assert ratings(turned) == ratings(duels)


@pytest.mark.django_db
def test_the_rating_is_on_the_page_and_can_be_sorted_by(client):
    event = event_of(["Ada", "Bo", "Cy"])
    play(event, "Bo", "Ada", "WW")
    table = client.get(event.get_absolute_url(), {"sort": "rating"}).context["table"]
    shown = [(each["row"].label, table.cells_of(each)["rating"]) for each in table.data]
    assert shown == [("Bo", 667), ("Ada", 333), ("Cy", None)]


@pytest.mark.django_db
def test_only_the_page_pays_for_the_rating(client, monkeypatch):
    event = event_of(["Ada", "Bo"])
    play(event, "Ada", "Bo", "WW")
    solved = []
    monkeypatch.setattr(
        "tournaments.standings.rating._solve", lambda *given: solved.append(1) or given[-1]
    )

    standings_json(event)
    assert client.get(f"/api/v1/events/{event.slug}/standings").status_code == 200
    assert not solved

    client.get(event.get_absolute_url())
    assert solved
