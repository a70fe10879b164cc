import re
from concurrent.futures import ThreadPoolExecutor

from tests.brawlboard.installations import Installation, new_visitor
from tests.sweeps import slow

DUEL = {"screens": "shared", "dice": "server", "wins_needed": 1}
FIGHTERS = {"fighter0": "(20) (20) (20)", "fighter1": "(20) (20) (20)"}


@slow
def test_two_servers_roll_once_between_them_and_a_third_carries_the_game_on(tmp_path):
    installation, visitor = Installation(tmp_path / "data"), new_visitor()
    with installation.serving() as first, installation.serving() as second:
        setup = f"{first.url}/play/new/duel/"
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.get(setup).text)[1]
        signed = {"csrfmiddlewaretoken": csrf}
        seat = visitor.post(setup, DUEL | FIGHTERS | signed).url.removeprefix(first.url)

        def roll(server):
            fields = {"type": "roll", "seat": 0, "turn": 1} | signed
            url = f"{server.url}{seat}decide/"
            return new_visitor().post(url, fields, cookies=visitor.cookies, allow_redirects=False)

        with ThreadPoolExecutor(4) as pool:
            statuses = sorted(answer.status_code for answer in pool.map(roll, [first, second] * 2))
        assert statuses == [302, 409, 409, 409]
        record_path = f"{seat.partition('seat/')[0]}record.json"
        record = visitor.get(second.url + record_path).json()
        first.process.kill()
        second.process.kill()

    with installation.serving() as third:
        assert visitor.get(third.url + record_path).json() == record
        assert len(record["rounds"]) == 1
        assert "Your move" in visitor.get(third.url + seat).text
