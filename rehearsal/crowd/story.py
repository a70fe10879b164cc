"""One match, and each way in which the server may hear of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from xml.etree.ElementTree import Element

from rehearsal.ledger import Bout
from rehearsal.props.tabs import Form, Tab, text_of
from rehearsal.weekend import Event, Weekend

Steps = Iterator[None]  # Everyone else gets a turn at each `yield`.
ANOTHER = ("No, we played again", "No, this is another match")


@dataclass
class Hall:
    """What the stories of one event share."""

    weekend: Weekend
    event: Event
    desk: Tab
    kiosk: Tab

    def desk_page(self, page: str = "") -> Tab:
        return self.desk.visit(f"/desk/events/{self.event.slug}/{page}")

    def card(self, badge: int) -> Tab:
        return Tab.blank(self.desk.url).visit(self.weekend.card_of(self.event, badge))


@dataclass
class Story:
    hall: Hall
    bout: Bout
    dice: Random
    # Nobody plays two at once, so theirs with a higher number than this are about this match.
    newer_than: int
    diary: list[str] = field(default_factory=list)
    # Those whose own report is on their card. They can see it, so they do not send another.
    spoken: set[int] = field(default_factory=set)
    is_backwards: bool = False

    def tell(self) -> Steps:
        """At least once, and often by several routes."""
        sides = self.dice.sample([self.bout, self.bout.mirrored], 2)
        chances: list[tuple[float, Callable[[Bout], Steps], Bout]] = [
            *((0.6, self._by_phone, side) for side in sides),
            *((0.25, self._on_paper, side) for side in sides),
            (0.15, self._at_the_kiosk, sides[0]),
            (0.2, self._at_the_desk, sides[1]),
        ]
        chosen = [each for each in chances if self.dice.random() < each[0]] or chances[:1]
        tellings = [route(side) for _chance, route, side in chosen]
        if self._slips(0.15, "mistakes taken back"):
            mistake = self.dice.choice([self._report_backwards, self._enter_backwards])(sides[0])
            next(mistake)
            self.is_backwards = True
            tellings.append(mistake)
        yield from take_turns(self.dice, tellings)

    def _by_phone(self, side: Bout) -> Steps:
        if side.player in self.spoken:
            return
        tab = self.hall.card(side.player)
        if self._slips(0.2, "stale tabs"):
            yield
            self._use_card(self.hall.card(side.player), side)
            yield
            self._report(tab, side, self._as_remembered(side))
        elif self._slips(0.2, "reports held up by the wifi"):
            result, key = self._as_remembered(side), self._new_key()
            if self.dice.random() < 0.5:  # It arrived, and only the answer was lost.
                self._send(tab, side, result, key=key)
            yield
            yield
            self._report(tab, side, result, key=key)
        else:
            self._use_card(tab, side)

    def _at_the_kiosk(self, side: Bout) -> Steps:
        if self._slips(0.4, "walks away from the kiosk"):
            self._open_the_kiosk(side)
            yield
        self._use_card(self._open_the_kiosk(side), side)

    def _on_paper(self, side: Bout) -> Steps:
        """A card has every meeting with that opponent, and the desk types those that are new."""
        hall, pair = self.hall, (side.player, side.opponent)
        met = [b for b in hall.event.ledger.card_of(side.player) if b.opponent == side.opponent]
        results = [*(bout.result for bout in met[:-1]), self._as_remembered(side)]
        for number, result in list(enumerate(results, 1))[hall.event.lines_typed[pair] :]:
            line = f"{side.opponent}{result}{number}"
            self.diary.append(f"card of #{side.player}: {line}")
            form = hall.desk_page(f"cards/{side.player}/").form("Add the line")
            self._accept(form.press("Add the line", clicks=self._clicks(form.tab), line=line))
        hall.event.lines_typed[pair] = len(results)
        yield

    def _at_the_desk(self, side: Bout) -> Steps:
        tabs = [self.hall.desk_page()]
        if self._slips(0.25, "stale tabs"):
            tabs.append(self.hall.desk_page())
        for tab in tabs:
            yield
            self._enter(tab, side, self._as_remembered(side))

    def _report_backwards(self, side: Bout) -> Steps:
        self._report(self.hall.card(side.player), side, side.mirrored.result)
        yield
        self.is_backwards = False
        card = self.hall.card(side.player)
        form = self._about_this(card, "Withdraw")
        if form is None:
            self._have_it_corrected()
        elif self.dice.random() < 0.5:
            self.diary.append(f"#{side.player} withdraws")
            self.spoken.remove(side.player)
            button = next(name for name in form.buttons if name.startswith("Withdraw"))
            self._use_card(form.press(button, clicks=self._clicks(form.tab)), side)
        else:
            change = card.visit(form.address.replace("/confirm/", "/report/"))
            self._report(change, side, side.result)

    def _enter_backwards(self, side: Bout) -> Steps:
        self._enter(self.hall.desk_page(), side, side.mirrored.result)
        yield
        self.is_backwards = False
        self._have_it_corrected()

    def _have_it_corrected(self) -> None:
        """The desk turns round the match that it finds backwards, and looks no further."""
        pair = {self.bout.player, self.bout.opponent}
        for match in self.hall.event.api.matches():
            if match["id"] > self.newer_than and set(match["badges"]) == pair:
                truth = self.bout.seen_by(match["badges"][0])
                if match["status"] != "void" and match["result"] == truth.mirrored.result:
                    self.diary.append(f"the desk corrects match {match['id']}")
                    form = self.hall.desk_page(f"matches/{match['id']}/").form("Save")
                    self._accept(
                        form.press("Save", clicks=self._clicks(form.tab), result=truth.result)
                    )

    def _use_card(self, tab: Tab, side: Bout) -> None:
        """Confirms a report that is right, or overlooks it and sends their own."""
        asked = self._about_this(tab, "Confirm")
        if asked and not self.is_backwards and self.dice.random() < 0.6:
            if self._slips(0.15, "mistakes taken back"):
                self.diary.append(f"#{side.player} disputes, and takes that back")
                tab = asked.press("Dispute")
                tab = (
                    self._reopen(tab, side).form("Withdraw my dispute").press("Withdraw my dispute")
                )
                asked = self._about_this(tab, "Confirm")
                assert asked, tab.text
            self.diary.append(f"#{side.player} confirms")
            self.spoken.add(side.player)
            self._accept(asked.press("Confirm", clicks=self._clicks(tab)))
        elif side.player not in self.spoken:
            self._report(tab, side, self._as_remembered(side))

    def _report(self, tab: Tab, side: Bout, result: str, key: str = "") -> None:
        self._answer(self._send(tab, side, result, key or self._new_key()), _tapped(side, result))

    def _send(self, tab: Tab, side: Bout, result: str, key: str) -> Tab:
        for form in tab.forms("Send"):  # In a paired event, a match that counts leaves none.
            self.diary.append(f"#{side.player} sends {result} from a {tab.url.split('/')[5]}")
            self.spoken.add(side.player)
            return form.press("Send", clicks=self._clicks(tab), key=key, **_tapped(side, result))
        return tab

    def _enter(self, tab: Tab, side: Bout, result: str) -> None:
        self.diary.append(f"the desk enters {result} for #{side.player}")
        typed = {"player": f"#{side.player}", "opponent": f"#{side.opponent}", "result": result}
        self._answer(tab.form("Enter").press("Enter", clicks=self._clicks(tab), **typed), typed)

    def _answer(self, tab: Tab, typed: dict[str, str]) -> None:
        """Says truthfully whether it is the same match, if the page asks."""
        if another := next((name for name in ANOTHER if any(tab.forms(name))), None):
            self.hall.weekend.slips["questions answered"] += 1
            form = tab.form(another)
            offered = form.element.iterfind(".//button[@name='meeting']")
            same = (each for each in offered if _match_offered(form, each) > self.newer_than)
            button = next(same, form.buttons[another])
            self.diary.append(f"asked, and answers: {text_of(button)}")
            tab = form.press(button, clicks=self._clicks(tab), **typed)
        self._accept(tab)

    def _accept(self, tab: Tab) -> None:
        """A refusal is shrugged off. If it has lost the match, the audit will say so."""
        if tab.status != 200:
            self.diary.append(f"refused: {tab.text[:400]}")
            self.hall.weekend.slips["refusals"] += 1

    def _open_the_kiosk(self, side: Bout) -> Tab:
        code = self.hall.weekend.passes[side.player]["private_code"]
        welcome = self.hall.kiosk.visit(f"/events/{self.hall.event.slug}/kiosk/")
        return welcome.form("Open my card").press("Open my card", code=code)

    def _reopen(self, tab: Tab, side: Bout) -> Tab:
        return self._open_the_kiosk(side) if _is_kiosk(tab) else tab

    def _about_this(self, tab: Tab, button: str) -> Form | None:
        return next((form for form in tab.forms(button) if match_of(form) > self.newer_than), None)

    def _as_remembered(self, side: Bout) -> str:
        """The count is remembered, and the round that decided it."""
        earlier, last = side.result[:-1], side.result[-1]
        if len(set(earlier)) > 1 and self._slips(0.3, "rounds in the wrong order"):
            return earlier[1:] + earlier[0] + last
        return side.result

    def _clicks(self, tab: Tab) -> int:
        """The kiosk's script lets no second click through."""
        return 2 if not _is_kiosk(tab) and self._slips(0.2, "double clicks") else 1

    def _new_key(self) -> str:
        return f"{self.dice.getrandbits(96):x}"

    def _slips(self, chance: float, name: str) -> bool:
        happens = self.dice.random() < chance
        self.hall.weekend.slips[name] += happens
        return happens


def take_turns(dice: Random, everyone: list[Steps]) -> Steps:
    waiting = list(everyone)
    while waiting:
        steps = dice.choice(waiting)
        try:
            next(steps)
        except StopIteration:
            waiting.remove(steps)
        yield


def match_of(form: Form) -> int:
    """A phone and the desk name it in the address, and the kiosk in a field."""
    named = form.element.find(".//input[@name='match']")
    if named is not None:
        return int(named.attrib["value"])
    return int(form.address.partition("/matches/")[2].partition("/")[0] or 0)


def _match_offered(form: Form, button: Element) -> int:
    value = button.attrib["value"]
    if value == "same":
        [asked] = form.element.iterfind(".//input[@name='asked']")
        value = asked.attrib["value"]
    return 0 if value == "new" else int(value.partition(":")[0])


def _tapped(side: Bout, result: str) -> dict[str, str]:
    marks = {f"mark{number}": mark for number, mark in enumerate(result, start=1)}
    return marks | {"opponent": f"#{side.opponent}"}


def _is_kiosk(tab: Tab) -> bool:
    return "/kiosk/" in tab.url
